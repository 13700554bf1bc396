package engine

import (
	"cmp"
	"maps"
	"slices"
)

// Table is everything outside the world that a command may use.
type Table struct {
	// Dice makes the rolls that were not typed.
	Dice Roller
	// Ask fails with [NeedRoll] for a roll beyond those typed.
	Ask bool
	// Draw picks one of n wordings. If nil, the first is picked.
	Draw   func(n int) int
	Ledger *Ledger
	// Recall, if set, gives the ledger once a command needs it, as few do.
	Recall func() (*Ledger, error)
	// NewID returns the id for a new caster. If nil, ids follow the world's highest.
	NewID func() CasterID
	// Player makes hidden casters as unknown as if they did not exist.
	Player bool
}

// Result is all that a command did.
type Result struct {
	World *World
	// Call is the command with its casters bound to ids and their own spellings.
	Call *Call
	// Audience is who may see the command's own words.
	Audience Audience
	Lines    []Line
	Rolls    []Rolled
	Draws    []int
	Records  []Record
	Names    []SeenName
	Added    []CasterID
	// Looked means that the command only answered a question, and needs no entry.
	Looked bool
}

// Play runs a command and explains it. On an error, nothing has changed.
func Play(w *World, call *Call, table Table) (*Result, error) {
	t := &Turn{result: &Result{}}
	if err := t.run(w, call, table); err != nil {
		return nil, err
	}
	result := t.result
	result.World = new(t.world)
	if len(t.effects.Tallied) > 0 {
		result.World.Tallies = make(map[TallyKey]int64, len(w.Tallies)+1)
		maps.Copy(result.World.Tallies, w.Tallies)
		for _, tallied := range t.effects.Tallied {
			result.World.Tallies[tallied.TallyKey] += tallied.By
		}
	}
	result.Call = &Call{Command: call.Command, Args: t.args, Dice: call.Dice}
	for _, name := range call.Introduced() {
		t.introduce(name)
	}
	if t.err != nil {
		return nil, t.err
	}
	t.settleAudience()
	return result, nil
}

// settleAudience decides who sees the command's words: nobody but the Game
// Master if it names a secret caster, or if players see none of what it said.
func (t *Turn) settleAudience() {
	audience := &t.result.Audience
	named := slices.Clone(t.result.Added)
	for _, value := range t.result.Call.Casters() {
		named = append(named, CasterID(value.Number))
	}
	for _, id := range named {
		for _, w := range []*World{t.before, &t.world} {
			if sheet := w.Caster(id); sheet != nil {
				audience.include(sheet)
			}
		}
	}
	if t.hushed || !slices.ContainsFunc(t.result.Lines, func(l Line) bool { return !l.Secret }) {
		audience.Secret = true
	}
}

func (t *Turn) run(w *World, call *Call, table Table) error {
	t.begin(w, table)
	if err := t.bind(call.Args); err != nil {
		return cmp.Or(t.err, err)
	}
	return t.apply(call)
}

func (t *Turn) apply(call *Call) error {
	t.typed = call.Dice
	err := call.Command.Run(t)
	switch {
	case t.err != nil:
		return t.err
	case err != nil:
		return err
	}
	return t.checkLeftOver()
}
