package engine

import (
	"fmt"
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

// Stepper runs commands in silence, for odds. It reuses its memory, so what
// Step returns is valid only until the next Step.
type Stepper struct {
	turn   Turn
	copier copier
	// copied means that the last step used the copier.
	copied bool

	keyCodec *codec
	lists    []listKey // one for each of its references
}

// Step runs a command with no explanation. It leaves the world's tallies alone,
// and reports them in the effects, which are set for a refusal too.
func (s *Stepper) Step(w *World, call *Call, table Table) (*World, *Effects, error) {
	t := &s.turn
	t.begin(w, table)
	s.copied = false
	err := t.bind(call.Args)
	if err == nil {
		s.copyAhead()
		err = t.apply(call)
	}
	return &t.world, &t.effects, err
}

// copyAhead copies the sheet that the rule is likeliest to change, into recycled memory if there is any.
func (s *Stepper) copyAhead() {
	t, i := &s.turn, 0
	if len(t.world.Casters) != 1 {
		at := slices.IndexFunc(t.args, func(g Given) bool { return g.Param.Kind == KindCaster })
		if at < 0 {
			return
		}
		i = t.world.index(CasterID(t.args[at].Values[0].Number))
	}
	t.world.Casters[i], s.copied = s.copier.copy(t.world.Casters[i]).(Sheet), true
}

// Recycle promises that no sheet or error from the last Step is still held, so
// that the next may reuse their memory. Most steps end in a state already known.
func (s *Stepper) Recycle() { s.copier.held = s.copier.held && !s.copied }

// Reader reads measures as [World.Read] does, but reuses its memory.
type Reader struct{ turn Turn }

// Read returns one measure of a caster.
func (r *Reader) Read(w *World, c Sheet, m *Measure[Sheet]) Reading {
	r.turn.begin(w, Table{})
	return m.Read(&r.turn, c)
}

// Clone returns a world that outlives the [Stepper]'s next step.
func (w *World) Clone() *World {
	kept := *w
	kept.Casters = slices.Clone(w.Casters)
	return &kept
}

func (t *Turn) begin(w *World, table Table) {
	casters := t.world.Casters[:0]
	casters = append(casters, w.Casters...)
	t.before, t.world, t.table = w, *w, table
	t.world.Casters = casters
	t.args, t.values, t.typed = t.args[:0], t.values[:0], nil
	t.blank, t.hushed, t.rolls, t.err = false, false, 0, nil
	t.effects = Effects{Tallied: t.effects.Tallied[:0]}
}

// look returns a turn for reading the world.
func (w *World) look(ledger *Ledger) *Turn {
	t := &Turn{}
	t.begin(w, Table{Ledger: ledger})
	return t
}

func (t *Turn) run(w *World, call *Call, table Table) error {
	t.begin(w, table)
	if err := t.bind(call.Args); err != nil {
		return err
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

// bind settles the arguments that depend on the world: casters and durations.
func (t *Turn) bind(args Args) error {
	for _, given := range args {
		if kind := given.Param.Kind; kind == KindCaster || kind == KindDuration {
			start := len(t.values)
			t.values = append(t.values, given.Values...)
			given.Values = t.values[start:]
			for i := range given.Values {
				if err := t.bindValue(given.Param, &given.Values[i]); err != nil {
					return err
				}
			}
		}
		t.args = append(t.args, given)
	}
	return nil
}

func (t *Turn) bindValue(p *Param, value *Value) error {
	if p.Kind == KindDuration {
		length, err := value.Span.length(t)
		if err != nil {
			return fmt.Errorf("%s: %w", p, err)
		}
		value.Number = int64(length)
		return nil
	}
	sheet, err := t.find(value)
	if err != nil {
		return err
	}
	c := sheet.Identity()
	value.Word, value.Name, value.Number = c.Name.text, c.Name, int64(c.ID)
	return nil
}

// find prefers the id of a replayed call to its name, which may have changed.
func (t *Turn) find(value *Value) (Sheet, error) {
	w := t.before
	if t.table.Player {
		w = w.WithoutHidden()
	}
	if sheet := w.Caster(CasterID(value.Number)); sheet != nil {
		return sheet, nil
	}
	return w.Find(value.Name, t.table.Ledger)
}
