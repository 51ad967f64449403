package main

import (
	"context"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"sort"
	"strings"

	"github.com/regola/regola/interp"
	"github.com/regola/regola/rulesets"
)

const growth = 10

// godboundCopies is one rule file that holds Godbound so many times, each time with names of its own. The units are shared.
func godboundCopies(copies int) (string, error) {
	files, err := fs.Glob(rulesets.FS, "godbound/*.rules")
	if err != nil {
		return "", err
	}
	var all strings.Builder
	var original string
	for _, file := range files {
		text, err := fs.ReadFile(rulesets.FS, file)
		if err != nil {
			return "", err
		}
		if path.Base(file) == "measures.rules" {
			all.Write(text)
		} else {
			original += regexp.MustCompile(`(?m)^use .*`).ReplaceAllString(string(text), "")
		}
	}
	declared := map[string]bool{}
	for _, match := range regexp.MustCompile(`(?m)^(?:table|sheet|character|group|rule|action) (\w+)`).FindAllStringSubmatch(original, -1) {
		declared[match[1]] = true
	}
	for i := range copies {
		all.WriteString(regexp.MustCompile(`\w+`).ReplaceAllStringFunc(original, func(word string) string {
			if declared[word] {
				return fmt.Sprintf("%s_%d", word, i)
			}
			return word
		}))
	}
	return all.String(), nil
}

func (b *bench) moreRules() ([]row, error) {
	var jobs []job
	for _, copies := range []int{growth, 1} {
		text, err := godboundCopies(copies)
		if err != nil {
			return nil, err
		}
		file := filepath.Join(b.folder, fmt.Sprintf("copies%d.rules", copies))
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			return nil, err
		}
		// The peak memory of so small a child would be hidden: Linux starts it at its parent's.
		jobs = append(jobs, process(b.regola, "check", file), inProcess(1, func() error {
			_, err := interp.Load(interp.Config{Files: []string{file}})
			return err
		}))
	}
	costs, err := best(3*b.repeats, jobs...)
	if err != nil {
		return nil, err
	}
	large, largeLoad, usual, usualLoad := costs[0], costs[1], costs[2], costs[3]
	return []row{
		row{work: "`check` of 10 copies of Godbound, whole process, CPU time", against: "one copy", ours: span(large.cpu), theirs: span(usual.cpu)}.
			costlier(ratio(large.cpu, usual.cpu), growth),
		row{work: "memory allocated in checking them", against: "one copy", ours: megabytes(largeLoad.bytes), theirs: megabytes(usualLoad.bytes)}.
			costlier(ratio(largeLoad.bytes, usualLoad.bytes), growth),
	}, nil
}

// moreFoes takes the work of a fight to be its steps, not its size: a larger one is lost sooner, but each turn looks over a whole side.
func (b *bench) moreFoes() ([]row, error) {
	const trials = 1000
	var jobs []job
	var steps, dice []int
	for _, bands := range []int{growth, 1} {
		question, err := fight(bands)
		if err != nil {
			return nil, err
		}
		s, d, err := workOf(question)
		if err != nil {
			return nil, err
		}
		jobs, steps, dice = append(jobs, sampling(question, trials, 1)), append(steps, s), append(dice, d)
	}
	costs, err := best(b.repeats, jobs...)
	if err != nil {
		return nil, err
	}
	large, usual := costs[0], costs[1]
	timeRow := row{work: "sampling a fight with 60 foes, CPU time a fight", against: "6 foes", ours: span(large.cpu / trials), theirs: span(usual.cpu / trials)}.
		costlier(ratio(large.cpu, usual.cpu), ratio(steps[0], steps[1]))
	timeRow.target += fmt.Sprintf(", as its steps grow (its dice grow %s×)", figure(ratio(dice[0], dice[1])))
	return []row{
		timeRow,
		row{work: fmt.Sprintf("memory allocated in %s of those fights", figure(trials)), against: "6 foes", ours: megabytes(large.bytes), theirs: megabytes(usual.bytes)}.
			costlier(ratio(large.bytes, usual.bytes), growth),
	}, nil
}

// workOf adds up the steps and the dice of the first trials of a sample.
// A play's steps are the lowest limit that lets it finish, found to within 1%.
func workOf(question *interp.Question) (steps, dice int, err error) {
	const plays, rungs = 20, 1620 // the last rung is the default limit
	limitAt := func(rung int) int { return int(math.Pow(1.01, float64(rung))) }
	for trial := range uint64(plays) {
		options := interp.PlayOptions{Seed: interp.TrialSeed(1, trial)}
		play, err := question.Play(context.Background(), options)
		if err != nil {
			return 0, 0, err
		}
		dice += len(play.Dice())
		steps += limitAt(sort.Search(rungs, func(rung int) bool {
			options.Limits.Steps = int64(limitAt(rung))
			_, err := question.Play(context.Background(), options)
			return err == nil
		}))
	}
	return steps, dice, nil
}
