// Package cli is the command line. It holds no rules, and knows no rule set by name.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/adrg/xdg"

	"github.com/spelltoll/spelltoll/internal/campaign"
	"github.com/spelltoll/spelltoll/internal/engine"
	"github.com/spelltoll/spelltoll/internal/script"
	"github.com/spelltoll/spelltoll/internal/terminal"
)

// App is the program, with everything that it takes from the world outside.
type App struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(string) string
	Now            func() time.Time
	Rules          *campaign.Rulebook
	Version        string
}

// The flags of the program itself, which may stand anywhere.
var (
	dbFlag       = engine.Verbatim(engine.Param{Name: "db", Placeholder: "FILE", Noun: campaign.NounFile, Help: "the database; by default $SPELLTOLL_DB, or one in your data folder"})
	campaignFlag = engine.Named(engine.Param{Name: "campaign", Noun: campaign.NounCampaign, Help: "use this campaign instead of the current one"})
	jsonFlag     = engine.Switch(engine.Param{Name: "json", Help: "print JSON, and nothing else"})
	askFlag      = engine.Switch(engine.Param{Name: "ask", Help: "ask for each roll as it falls due"})
	helpFlag     = engine.Switch(engine.Param{Name: "help", Help: "explain the command"})
	shortHelp    = engine.Switch(engine.Param{Name: "h"})
	versionFlag  = engine.Switch(engine.Param{Name: "version", Help: "print the program's version"})

	programFlags = engine.Params(dbFlag, campaignFlag, jsonFlag, askFlag, helpFlag, versionFlag)
)

// Run runs the program, and returns its exit status.
func (a *App) Run(ctx context.Context, args []string) int {
	inv := &invocation{
		app: a, ctx: ctx,
		out: terminal.New(a.Stdout, a.Getenv), errOut: terminal.New(a.Stderr, a.Getenv),
		shelf: &campaign.Shelf{Rules: a.Rules, Now: a.Now},
	}
	inv.prompt = inv.promptOnStdin()
	inv.shelf.Path = cmp.Or(a.Getenv("SPELLTOLL_DB"), filepath.Join(xdg.DataHome, "spelltoll", "spelltoll.db"))
	err := inv.dispatch(script.GroupCurly(args))
	if failure := errors.Join(inv.out.Flush(), inv.shelf.Close()); failure != nil && err == nil {
		if !inv.stored {
			return inv.report(failure)
		}
		// Any other status would say that nothing changed.
		inv.report(fmt.Errorf("The command is done and stored, but then: %w", failure))
	}
	return inv.report(err)
}

// report prints an error, if there is one, and returns its exit status.
func (inv *invocation) report(err error) int {
	if err == nil {
		return 0
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("Stopped. Nothing was changed.")
	}
	if unknown, ok := errors.AsType[*campaign.UnknownCommand](err); ok {
		unknown.Known = append(unknown.Known, commandNames...)
	}
	status, heading := 3, "error: "
	switch engine.FaultOf(err) {
	case engine.Refused, engine.Forbidden:
		status, heading = 1, "refused: "
	case engine.BadInput:
		status = 2
	}
	for i, line := range bySentence(heading+err.Error(), inv.errOut.Width) {
		if i == 0 {
			line = inv.errOut.Paint(engine.Bad, heading[:len(heading)-1]) + inv.errOut.Paint(engine.Plain, line[len(heading)-1:])
		} else {
			line = inv.errOut.Paint(engine.Plain, line)
		}
		inv.errOut.Line(line)
	}
	_ = inv.errOut.Flush() // there is nowhere left to say that this failed
	return status
}

// bySentence wraps a message between sentences where it can, so that a command
// to copy stays on one line. Indented lines, such as quoted code, stay as they are.
func bySentence(text string, width int) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(text, "\t", "    "), "\n") {
		if strings.HasPrefix(paragraph, " ") {
			lines = append(lines, paragraph)
			continue
		}
		line := ""
		for _, sentence := range sentences(paragraph) {
			if line != "" && terminal.Width(line+sentence) > width {
				lines, line = append(lines, terminal.Wrap(line, width)...), ""
			}
			line += sentence
		}
		lines = append(lines, terminal.Wrap(line, width)...)
	}
	return lines
}

func sentences(text string) []string {
	var all []string
	start := 0
	for i := 1; i+1 < len(text); i++ {
		if text[i] == ' ' && strings.ContainsRune(".?", rune(text[i-1])) && 'A' <= text[i+1] && text[i+1] <= 'Z' {
			all, start = append(all, text[start:i]), i
		}
	}
	return append(all, text[start:])
}
