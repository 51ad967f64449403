package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"time"
)

// A row is one line of the table.
type row struct {
	work, against, ours, theirs string
	ratio, target, verdict      string
}

// faster completes a row in which we aim to be at least target times as fast.
func (r row) faster(ratio, target float64) row {
	r.ratio, r.target, r.verdict = figure(ratio)+"× as fast", "at least "+figure(target)+"×", verdict(ratio >= target)
	return r
}

// costlier completes a row in which we aim to take at most target times as much.
func (r row) costlier(ratio, target float64) row {
	r.ratio, r.target, r.verdict = figure(ratio)+"× as much", "at most "+figure(target)+"×", verdict(ratio <= target)
	return r
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "**short**"
}

func table(rows []row) string {
	var text strings.Builder
	text.WriteString("| Work | Against | Ours | Theirs | Ratio | Target | Result |\n| --- | --- | ---: | ---: | ---: | --- | --- |\n")
	for _, r := range rows {
		fmt.Fprintf(&text, "| %s |\n", strings.Join([]string{r.work, r.against, r.ours, r.theirs, r.ratio, r.target, r.verdict}, " | "))
	}
	return text.String()
}

// figure keeps three digits, or all those before the point.
func figure(x float64) string {
	if x < 100 {
		return strconv.FormatFloat(x, 'g', 3, 64)
	}
	digits := strconv.FormatFloat(math.Round(x), 'f', 0, 64)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

func span(d time.Duration) string {
	switch {
	case d >= time.Second:
		return figure(d.Seconds()) + " s"
	case d >= time.Millisecond:
		return figure(ratio(d, time.Millisecond)) + " ms"
	case d >= time.Microsecond:
		return figure(ratio(d, time.Microsecond)) + " µs"
	}
	return figure(float64(d)) + " ns"
}

func megabytes(bytes int64) string { return figure(float64(bytes)/(1<<20)) + " MB" }

func ratio[T ~int | ~int64](a, b T) float64 { return float64(a) / float64(b) }

func hardware() string {
	return fmt.Sprintf("Measured on %s, %d cores, %s/%s, %s.", processor(), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
}

func processor() string {
	if info, err := os.ReadFile("/proc/cpuinfo"); err == nil {
		if match := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); match != nil {
			return string(match[1])
		}
	} else if name, err := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output(); err == nil {
		return strings.TrimSpace(string(name))
	}
	return "an unnamed processor"
}

// withVersion follows a peer's name with the version of its module: a release, or else a commit.
func withVersion(name, module string) string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, dep := range info.Deps {
			if dep.Path == module {
				return name + " " + dep.Version[strings.LastIndex(dep.Version, "-")+1:]
			}
		}
	}
	return name
}
