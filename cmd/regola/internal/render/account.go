package render

import (
	"strings"

	"github.com/regola/regola/interp"
)

// Play tells what was said and changed in a play, and then its value. With explain, every number is traced.
func (s Style) Play(play *interp.Play, explain bool) string {
	var out strings.Builder
	var walk func(steps []interp.Step, margin string)
	walk = func(steps []interp.Step, margin string) {
		for _, step := range steps {
			value := ""
			if step.Value != nil {
				value = Value(*step.Value, step.IsChance)
			}
			if explain {
				out.WriteString(margin + Safe(string(step.Kind)+" "+step.Label+" = "+value+" | "+step.Formula+" | "+step.Reason+" | "+step.Place.String()) + "\n")
			} else if step.Kind == interp.SayStep {
				out.WriteString(value + "\n")
			}
			walk(step.Steps, margin+"  ")
		}
	}
	walk(play.Trace(), "")
	if play.HasValue {
		out.WriteString(Value(play.Value, play.IsChance) + "\n")
	}
	return out.String()
}
