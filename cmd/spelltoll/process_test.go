package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// testDB runs the program, as whole processes, on one database.
type testDB struct {
	t    *testing.T
	path string
}

func newDB(t *testing.T) testDB { return testDB{t, filepath.Join(t.TempDir(), "spelltoll.db")} }

func (db testDB) command(args ...string) *exec.Cmd {
	process := exec.Command("spelltoll", args...)
	process.Env = append(os.Environ(), "SPELLTOLL_DB="+db.path, "GORACE=atexit_sleep_ms=0")
	return process
}

// finish runs a process, and returns its output, its errors and its exit status.
func (db testDB) finish(process *exec.Cmd) (stdout, stderr string, status int) {
	var out, errs bytes.Buffer
	process.Stdout, process.Stderr = &out, &errs
	if err := process.Run(); err != nil {
		if _, exited := errors.AsType[*exec.ExitError](err); !exited {
			db.t.Error(err)
		}
	}
	return out.String(), errs.String(), process.ProcessState.ExitCode()
}

func (db testDB) must(args ...string) string {
	db.t.Helper()
	stdout, stderr, status := db.finish(db.command(args...))
	if status != 0 {
		db.t.Fatalf("%v exits with %d:\n%s%s", args, status, stdout, stderr)
	}
	return stdout
}

// commands lists the command of every entry.
func (db testDB) commands() (all []string) {
	db.t.Helper()
	for line := range strings.Lines(db.must("log", "--json")) {
		var entry struct{ Command string }
		must(db.t, json.Unmarshal([]byte(line), &entry))
		all = append(all, entry.Command)
	}
	return all
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
