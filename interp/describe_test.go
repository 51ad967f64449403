package interp_test

import (
	"fmt"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/regola/regola/interp"
)

const describedGame = `# A small game.

unit m
# The peoples.
table race {
  | name         | speed | _note |
  | human / uomo | 10 m  | 1     |
  | orc          |       | 2     |
}
sheet hero {
  # Where they come from.
  race: race = human
  _spent = 0
}
character aria = hero()
rule die = d20
rule _secret = 1
# How fast.
rule speed(who: hero, extra: int = (1 + 1) * 2) = (who.race.speed)
except speed "tired" = previous / 2 when extra > 5
adjust speed "boots" by 1 m
action jump(who: hero) {
  require who.race is human else "no"
  if die > 10 { outcome over(by: 1) }
  outcome short
}
`

const describedHouse = `use "./game.rules"

# Orcs walk.
amend table race {
  | name  | speed | _note |
  | orc   | 9 m   | 5     |
  | human | 11 m  |       |
  | elf   | 12 m  | 3     |
}
amend rule die = 2d10
amend rule speed = previous + 1 m
drop speed "tired"
after jump "cheer" when result is over { say "hurrah" }
rule luck = 1
`

func describeFiles(t *testing.T, config interp.Config) *interp.Description {
	t.Helper()
	files := fstest.MapFS{"game.rules": {Data: []byte(describedGame)}, "house.rules": {Data: []byte(describedHouse)}}
	config.ReadFile = func(name string) ([]byte, error) { return fs.ReadFile(files, name) }
	rules, err := interp.Load(config)
	require.NoError(t, err)
	return rules.Describe()
}

func TestDescribeGivesTheEffectiveRules(t *testing.T) {
	d := describeFiles(t, interp.Config{Rules: []string{"house.rules"}})
	var names []string
	for _, decl := range d.Declarations {
		names = append(names, decl.Kind+" "+decl.Name)
	}
	assert.Equal(t, []string{"unit m", "table race", "sheet hero", "character aria", "rule die", "rule speed", "action jump", "rule luck"}, names)
	assert.Equal(t, []interp.Chapter{{File: interp.File{Name: "game.rules"}, Intro: "A small game."}, {File: interp.File{Name: "house.rules"}, HouseRule: true}}, d.Chapters)

	parts := func(name string) (parts []string) {
		for _, part := range d.Find(name).Pieces {
			parts = append(parts, part.Place.File+" "+part.Kind+" "+part.Label+": "+part.Body)
		}
		return parts
	}
	assert.Equal(t, []string{"house.rules formula : 2d10"}, parts("DIE"))
	assert.Equal(t, []string{"game.rules formula : (who.race.speed)", "house.rules formula : previous + 1 m", "game.rules adjust boots: by 1 m"}, parts("speed"))
	assert.Equal(t, `house.rules after cheer: when result is over { say "hurrah" }`, parts("jump")[1])
	assert.Equal(t, "{\n", d.Find("jump").Pieces[0].Body[:2])
	assert.Equal(t, "m", d.Find("speed").Type)
	assert.Equal(t, "(1 + 1) * 2", d.Find("speed").Params[1].Default)
	assert.ElementsMatch(t, []string{"over", "short", "refused"}, d.Find("jump").Outcomes)
	require.Len(t, d.Find("hero").Fields, 1)
	assert.Equal(t, "Where they come from.", d.Find("hero").Fields[0].Doc)

	var cells []string
	for _, row := range d.Find("race").Rows {
		for _, cell := range row.Cells {
			cells = append(cells, cell.Text+" in "+cell.Place.File)
		}
	}
	assert.Equal(t, []string{
		"human / uomo in game.rules", "11 m in house.rules", "elf in house.rules", "12 m in house.rules", "orc in game.rules", "9 m in house.rules",
	}, cells)
	assert.Equal(t, "built-in", d.Find("clamp").Kind)
	assert.Nil(t, d.Find("_secret"))
}

func TestDescribeListsAmendmentsOldBesideNew(t *testing.T) {
	assert.Empty(t, describeFiles(t, interp.Config{Rules: []string{"game.rules"}}).Amendments)

	d := describeFiles(t, interp.Config{Rules: []string{"game.rules"}, With: []string{"house.rules"}, Set: []string{"die=d6", "aria.race=orc"}})
	var got [][4]string
	for _, a := range d.Amendments {
		got = append(got, [4]string{a.Name, a.Subject, a.Old, a.New})
	}
	assert.Equal(t, [][4]string{
		{"race", "orc.speed", "", "9 m"},
		{"race", "human.speed", "10 m", "11 m"},
		{"race", "elf", "", "elf, speed: 12 m"},
		{"die", "formula", "d20", "2d10"},
		{"speed", "formula", "(who.race.speed)", "previous + 1 m"},
		{"speed", `"tired"`, `except speed "tired" = previous / 2 when extra > 5`, ""},
		{"jump", `"cheer"`, "", `after jump "cheer" when result is over { say "hurrah" }`},
		{"luck", "", "", "rule luck = 1"},
		{"die", "formula", "2d10", "d6"},
		{"aria", "race", "", "orc"},
	}, got)
	assert.Equal(t, "Orcs walk.", d.Amendments[0].Doc)
	assert.Equal(t, "amend rule die = d6", d.Find("die").Pieces[0].Text)
}

func ExampleRules_Describe() {
	rules, err := interp.Load(interp.Config{
		Rules:    []string{"game.rules"},
		Set:      []string{"die=2d10"},
		ReadFile: func(string) ([]byte, error) { return []byte("# Rolled for every test.\nrule die = d20"), nil },
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	description := rules.Describe()
	die, change := description.Find("die"), description.Amendments[0]
	fmt.Println(die.Kind, die.Type, "-", die.Doc)
	fmt.Println(change.Old, "becomes", change.New)
	// Output:
	// rule dice - Rolled for every test.
	// d20 becomes 2d10
}
