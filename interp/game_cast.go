package interp

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/regola/regola/dsl/source"
	"github.com/regola/regola/dsl/syntax"
	"github.com/regola/regola/interp/internal/check"
	"github.com/regola/regola/interp/internal/load"
	"github.com/regola/regola/interp/internal/merge"
	"github.com/regola/regola/interp/internal/report"
	"github.com/regola/regola/interp/internal/roster"
)

// declarationIn gives the character or group that a text sets out to declare. It gives nil for statements.
func declarationIn(text string) (*syntax.Character, error) {
	words := strings.Fields(syntax.Fold(text))
	if len(words) < 2 || words[0] != "character" && words[0] != "group" {
		return nil, nil
	}
	list := &report.List{Files: &source.Set{}}
	src := list.Files.Add("question", text)
	if _, errs := syntax.ParseStatements(src); len(errs) == 0 {
		return nil, nil
	}
	file := syntax.Parse(src)
	if len(file.Decls) > 1 {
		list.Error(file.Decls[1].Span(), "a declaration stands by itself").Fix("give this part next")
	} else {
		list.Syntax(file.Errors...)
	}
	decl, _ := file.Decls[0].(*syntax.Character)
	return decl, list.Diagnostics().Err()
}

// declaring gives the rules with further characters and groups, by name, and the errors of those that had to be left out.
func (r *Rules) declaring(texts map[string]string) (_ *Rules, unfit map[string]source.Diagnostics) {
	unfit = map[string]source.Diagnostics{}
	// One that has since been written into the rules is no longer needed.
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(texts)), func(key string) bool {
		d := r.checked.Book.ByKey[key]
		return d != nil && d.Character != nil
	})
	for len(keys) > 0 {
		list := &report.List{Files: r.files.Clone()}
		loader := &load.Loader{Report: list, Files: r.loaded}
		for _, key := range keys {
			loader.Declare(key, texts[key])
		}
		more := *r
		more.files, more.checked = list.Files, check.Program(merge.Files(loader.Files, r.settings, list), list, check.Options{})
		if list.Errors() == 0 {
			return &more, unfit
		}
		faults := list.Diagnostics()
		for _, fault := range faults {
			unfit[fault.Place.File] = append(unfit[fault.Place.File], fault)
		}
		maps.DeleteFunc(unfit, func(key string, _ source.Diagnostics) bool { return texts[key] == "" })
		fitting := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return unfit[key] != nil })
		if len(fitting) == len(keys) {
			unfit[keys[0]], fitting = faults, keys[1:]
		}
		keys = fitting
	}
	return r, unfit
}

// declare brings a character or a group into the game, and makes it at once.
func (g *Game) declare(ctx context.Context, name syntax.Name, text string, options PlayOptions) (*Play, error) {
	if taken := g.rules.checked.Book.ByKey[name.Key]; taken != nil {
		return nil, source.Diagnostics{{Message: fmt.Sprintf("there is already %s called %s", merge.Article(taken.Keyword), name.Text), Hint: "choose another name"}}
	}
	d := g.document()
	d.Declare(name.Key, text)
	next, err := g.base.restore(ctx, d)
	if err != nil {
		return nil, err
	}
	if err := g.newFault(next); err != nil {
		return nil, err
	}
	p, err := next.playStatements(ctx, name.Text, options)
	if err == nil {
		*g, p.Changed = *next, true
	}
	return p, err
}

// newFault gives the errors of a declaration that holds in g, or is new, but not in next.
func (g *Game) newFault(next *Game) error {
	for _, key := range slices.Sorted(maps.Keys(next.unfit)) {
		if old := g.unfit[key]; old == nil || old.Error() != next.unfit[key].Error() {
			return next.unfit[key]
		}
	}
	return nil
}

// Forget takes a name out of the game: one given by let, or a character or a group.
// One that the rules declare is made afresh when next reached. Characters stay for as long as others refer to them.
func (g *Game) Forget(ctx context.Context, name string) error {
	d := g.document()
	if !d.Forget(roster.Key(name)) {
		hint := (&report.List{}).Suggest(name, g.Names(), "only what has come into play can be forgotten")
		return source.Diagnostics{{Message: "the game holds nothing called " + name, Hint: hint}}
	}
	next, err := g.base.restore(ctx, d)
	if err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(next.unfit)) {
		if g.unfit[key] == nil {
			return source.Diagnostics{{Message: key + " is declared in terms of " + name, Hint: "forget " + key + " first"}}
		}
	}
	*g = *next
	return nil
}

// Names lists, as an expression has them, the characters and groups that have come into play, and then the names given by let.
// Those that start with _ are left out.
func (g *Game) Names() (names []string) {
	for _, global := range g.rules.checked.Globals {
		if _, made := g.state.Globals[global]; made {
			names = append(names, g.rules.checked.Book.ByKey[global.Name.Key].Written())
		}
	}
	for _, binding := range g.state.Locals {
		names = append(names, binding.Local.Name.Text)
	}
	return slices.DeleteFunc(names, hidden)
}
