package interp_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/regola/regola/interp"
)

// These are inputs that other dice tools have got wrong, each with others of its kind.
func TestDiceNotation(t *testing.T) {
	const refused = ""
	type faces = []int64
	rules, err := interp.Load(interp.Config{})
	require.NoError(t, err)
	for _, c := range []struct {
		expression string
		faces      faces
		want       string
	}{
		{"1d1+4*10", faces{1}, "41"},
		{"2*d6-1", faces{4}, "7"},
		{"10-d4-d4", faces{1, 2}, "7"},
		{"10-(d4-d6)", faces{1, 6}, "15"},
		{"-d6+1", faces{4}, "-3"},

		{"0d6", nil, "0"},
		{"0d6kh3 + 2", nil, "2"},
		{"faces(0d6!)", nil, "[]"},
		{"4d6kh0", faces{1, 2, 3, 4}, "0"},
		{"(5+(-10))d10", nil, refused},
		{"let n = -1; (n)d10", nil, refused},
		{"d0", nil, refused},
		{"let n = 0; 2d(n)", nil, refused},

		{"d2rr<=2", nil, refused},
		{"d1rr1", nil, refused},
		{"dFrr<=1", nil, refused},
		{"let n = 3; d(n)rr<=3", nil, refused},
		{"d2ro<=2", faces{2, 1}, "1"},
		{"d6rr<=2", faces{1, 2, 1, 5}, "5"},
		{"d1!", nil, "21"},

		{"3d20dl1kl1", faces{20, 10, 1}, "10"},
		{"4d6kh3dh1", faces{6, 1, 5, 4}, "9"},
		{"3d6kh2ro1", faces{1, 1, 5, 4}, "9"},
		{"2d6ro1kh", faces{1, 2, 6}, "6"},
		{"faces(2d6!)", faces{6, 6, 6, 1, 2}, "[6,6,6,2,1]"},
		{"faces(2d6!!)", faces{6, 6, 6, 1, 2}, "[13,8]"},
		{"3d6min2max5", faces{1, 6, 3}, "10"},

		{"4d6d1", nil, refused},
		{"4d6k3", nil, refused},
		{"4d6kh3x", nil, refused},
		{"2d(6)z", nil, refused},

		{"1D20+4", faces{11}, "15"},
		{"2W6KH1", faces{2, 5}, "5"},
		{"4DF", faces{-1, 0, 1, 1}, "1"},
		{"d%", faces{100}, "100"},
		{"1d20−2", faces{11}, "9"},
		{"d20\u00a0–\u00a02 × 3 ÷ 2 ≥ 8", faces{11}, "true"},

		{"floor((9-10)/2)", nil, "-1"},
		{"ceil(-3/2)", nil, "-1"},
		{"round(-5/2)", nil, "-2"},
		{"mod(-1, 6)", nil, "5"},
		{"0.1+0.1+0.1 == 0.3", nil, "true"},
		{"010 + 1/3 * 3", nil, "11"},

		{"3d6<=12", nil, refused},
		{"3d6≥12", nil, refused},
		{"(3)d6>12", nil, refused},
		{"3d6 <= 12", faces{6, 5, 1}, "true"},
		{"d20>=15", faces{15}, "true"},

		{"2d6kh3", faces{4, 5}, "9"},
		{"2d6dl3", faces{4, 5}, "0"},

		{"1d9999999999999999999999", nil, refused},
		{"9999999999999999999999d6", nil, refused},
		{"d6kh9999999999999999999999", nil, refused},
		{"d6 + 9223372036854775807", faces{1}, refused},
		{"9223372036854775807 + 1", nil, refused},
		{"let n = 4611686018427387904; n * 2", nil, refused},
	} {
		play, err := rules.Eval(t.Context(), c.expression, interp.PlayOptions{Dice: c.faces})
		if c.want == refused {
			assert.NotEmpty(t, diagnosticsOf(t, err)[0].Hint, c.expression)
			continue
		}
		require.NoError(t, err, c.expression)
		got, err := json.Marshal(play.Value)
		require.NoError(t, err)
		assert.Equal(t, c.want, string(got), c.expression)
	}
}
