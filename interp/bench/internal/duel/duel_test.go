package duel_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/regola/regola/interp/bench/internal/duel"
)

// winsOf plays single duels seed by seed, and then one long series.
func winsOf(t *testing.T, sample duel.Sampler) (singles []int, series int) {
	t.Helper()
	for seed := range uint64(500) {
		wins, err := sample(seed, 1)
		require.NoError(t, err)
		singles = append(singles, wins)
	}
	series, err := sample(7, 5000)
	require.NoError(t, err)
	return singles, series
}

func TestEveryPeerWinsTheSameDuelsAsRegola(t *testing.T) {
	ours, err := duel.InRegola("../../../../testdata/rules/duel.rules")
	require.NoError(t, err)
	wantSingles, wantSeries := winsOf(t, ours)
	require.Subset(t, wantSingles, []int{0, 1}, "the seeds must give both defeats and victories")
	for _, peer := range duel.Peers() {
		t.Run(peer.Name, func(t *testing.T) {
			theirs, err := peer.Compile()
			require.NoError(t, err)
			singles, series := winsOf(t, theirs)
			require.Equal(t, wantSingles, singles)
			require.Equal(t, wantSeries, series)
		})
	}
}
