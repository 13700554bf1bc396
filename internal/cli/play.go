package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spelltoll/spelltoll/internal/campaign"
	"github.com/spelltoll/spelltoll/internal/engine"
	"github.com/spelltoll/spelltoll/internal/script"
	"github.com/spelltoll/spelltoll/internal/terminal"
)

var (
	scriptFile = engine.Verbatim(engine.Param{Name: "file", Place: engine.Word, Noun: campaign.NounFile, Help: "a .toll script, or - for standard input"})
	saveFlag   = engine.Switch(engine.Param{Name: "save", Help: "store the result, all or nothing"})
	quietFlag  = engine.Switch(engine.Param{Name: "quiet", Help: "print only errors"})

	playSyntax = engine.Syntax{
		Name: "play", Summary: "run a script",
		Help: "A script has one command a line, and may use expect, refused, repeat and if. It plays on a copy, " +
			"of the current campaign unless it starts with new, and stops at the first line that fails.",
		Examples: []string{"play evening.toll", "play party.toll --save"},
		Params:   engine.Params(scriptFile, saveFlag, quietFlag, engine.SeedFlag),
	}
)

func runPlay(inv *invocation, words []string) error {
	args, err := playSyntax.Parse(words)
	if err != nil {
		return err
	}
	save := saveFlag.Get(args)
	if inv.ask && (save || scriptFile.Get(args) == "-") {
		return engine.Invalid("--ask cannot wait for dice while a script is being saved or read from standard input. Put --dice on its lines.")
	}
	parsed, inScript, err := inv.readScript(scriptFile.Get(args))
	if err != nil {
		return err
	}
	performance := campaign.Performance{Script: parsed, Save: save, ReadFile: inScript.readSmallFile, Line: inScript.playLine}
	if engine.SeedFlag.Given(args) {
		performance.Seed = new(uint64(engine.SeedFlag.Get(args)))
	}
	play := func(out *terminal.Printer) error {
		if inScript.out = out; quietFlag.Get(args) {
			inScript.out = out.To(io.Discard)
		}
		return inv.shelf.Play(inv.ctx, inv.campaign, performance)
	}
	if !save {
		return play(inv.out)
	}
	return inv.saving(play)
}

// saving holds a script's output back in a file until its transaction is over:
// a slow reader, such as a pager, must not keep the database locked.
func (inv *invocation) saving(play func(*terminal.Printer) error) error {
	spool, err := os.CreateTemp("", "spelltoll-*.txt")
	if err != nil {
		return err
	}
	defer func() { _, _ = spool.Close(), os.Remove(spool.Name()) }() // it is only a temporary file
	held := inv.out.To(spool)
	failure := play(held)
	inv.stored = failure == nil
	if err = held.Flush(); err == nil {
		_, err = inv.out.ReadFrom(io.NewSectionReader(spool, 0, 1<<62))
	}
	if _, inLine := errors.AsType[*script.Error](failure); inLine && engine.FaultOf(failure) != engine.Internal {
		return fmt.Errorf("%w\nNothing was saved.", failure)
	}
	if failure == nil && err != nil {
		inv.report(fmt.Errorf("The script is saved, but its output is lost: %w", err))
	}
	return failure
}

// scriptLine says which line of a script a JSON answer is to. Outside a script it is empty.
type scriptLine struct {
	Line    int    `json:"line,omitempty"`
	Command string `json:"command,omitempty"`
}

func (inv *invocation) scriptLine() scriptLine { return scriptLine{inv.line, engine.Join(inv.words)} }

// playLine runs one command of a script, after echoing it.
func (inv *invocation) playLine(d *campaign.Desk, s *script.Statement, request campaign.Request) error {
	inv.desk, inv.line, inv.words = d, s.Line, request.Words
	if !inv.json {
		inv.out.Text("> ", terminal.Strong, engine.Join(request.Words))
	}
	if own, _ := findCommand(request.Words); own != nil {
		return engine.Invalid("%s cannot be used in a script. Give it on the command line.", own.Name)
	}
	err := inv.exec(request.Words)
	if s.Kind == script.Refused && engine.FaultOf(err) == engine.Refused && !inv.json {
		inv.out.Marked("", engine.Warning, "Refused, as expected: "+err.Error())
	}
	return err
}
