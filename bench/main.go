//go:build unix

// Bench measures the real binary as whole processes, each against a yardstick
// in the same run, and prints a table of ratios. Run it from the repository's root:
//
//	go run ./bench [SUITE...]
//
// It exits with 1 if a figure misses what is needed.
package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// suites maps a name to its measurements. Each file registers its own.
var suites = map[string]func(*bench) error{}

// bench is one run: a scratch folder, the binaries, and what has been found.
type bench struct {
	dir       string
	spelltoll string
	empty     string
	missed    int
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(names []string) (err error) {
	known := slices.Sorted(maps.Keys(suites))
	if len(names) == 0 {
		names = known
	}
	for _, name := range names {
		if suites[name] == nil {
			return fmt.Errorf("there is no suite %q: choose from %s", name, strings.Join(known, ", "))
		}
	}
	b := &bench{}
	if b.dir, err = os.MkdirTemp("", "spelltoll-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()
	if b.spelltoll, err = b.build("./cmd/spelltoll"); err != nil {
		return err
	}
	if b.empty, err = b.build("./bench/testdata/empty"); err != nil {
		return err
	}
	fmt.Printf("%s, %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, name := range names {
		fmt.Printf("\n## %s\n\n| measure | figure | needed | |\n|---|---|---|---|\n", name)
		if err := suites[name](b); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	if b.missed > 0 {
		return fmt.Errorf("%d figures miss what is needed", b.missed)
	}
	return nil
}

func (b *bench) build(pkg string) (string, error) {
	binary := b.path(filepath.Base(pkg))
	build := exec.Command("go", "build", "-o", binary, pkg)
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	return binary, build.Run()
}

// path returns a path in the scratch folder.
func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

// write puts a file in the scratch folder, and returns its path.
func (b *bench) write(name, text string) (string, error) {
	return b.path(name), os.WriteFile(b.path(name), []byte(text), 0o600)
}

// on returns the command line that runs spelltoll on a database in the scratch folder.
func (b *bench) on(db string, args ...string) []string {
	return append([]string{b.spelltoll, "--db", b.path(db)}, args...)
}

// note prints a figure that has no target.
func (b *bench) note(measure, format string, args ...any) {
	fmt.Printf("| %s | %s | | |\n", measure, fmt.Sprintf(format, args...))
}

// check prints a figure beside what is needed.
func (b *bench) check(measure, figure, needed string, met bool) {
	verdict := "met"
	if !met {
		verdict = "MISSED"
		b.missed++
	}
	fmt.Printf("| %s | %s | %s | %s |\n", measure, figure, needed, verdict)
}

// within checks that one sample takes at most so many times as long as another.
func (b *bench) within(measure string, s, yardstick sample, most float64) {
	ratio := s.over(yardstick)
	b.check(measure, fmt.Sprintf("%.1f× (%s against %s)", ratio, s, yardstick), fmt.Sprintf("≤ %g×", most), ratio <= most)
}

// under checks a sample's peak memory.
func (b *bench) under(measure string, s sample, mebibytes float64) {
	b.check(measure, fmt.Sprintf("%.0f MiB", s.peakMiB), fmt.Sprintf("< %g MiB", mebibytes), s.peakMiB < mebibytes)
}
