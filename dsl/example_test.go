package dsl_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/regola/regola/dsl"
	"github.com/regola/regola/dsl/source"
	"github.com/regola/regola/dsl/syntax"
)

func ExampleFormat() {
	formatted, err := dsl.Format("house.rules", []byte(`
amend table race{
|name|speed|
|halfling / mezzuomo|7 m|
}


amend rule check_die=2d10 # a bell curve
`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(formatted))
	// Output:
	// amend table race {
	//   | name                | speed |
	//   | halfling / mezzuomo | 7 m   |
	// }
	//
	// amend rule check_die = 2d10  # a bell curve
}

func ExampleParse() {
	file, err := dsl.Parse("first.rules", []byte("# The die of every check.\nrule check_die = d20\n"))
	if err != nil {
		log.Fatal(err)
	}
	for _, decl := range file.Decls {
		if rule, ok := decl.(*syntax.Rule); ok {
			fmt.Println(rule.Name.Text, "is", file.Source.Slice(rule.Value.Span()))
			fmt.Println(rule.Doc)
		}
	}
	// Output:
	// check_die is d20
	// The die of every check.
}

func ExampleParse_errors() {
	_, err := dsl.Parse("first.rules", []byte("rule stat = 4d6k3\nrule ready = armed && awake\n"))
	if faults, ok := errors.AsType[source.Diagnostics](err); ok {
		for _, fault := range faults {
			fmt.Printf("line %d: %s; %s\n", fault.Place.Line, fault.Message, fault.Hint)
		}
	}
	// Output:
	// line 1: 4d6k3 is read in different ways; write 4d6kh3 to keep the highest, or 4d6kl3 to keep the lowest
	// line 2: conditions are not joined with &&; write and
}
