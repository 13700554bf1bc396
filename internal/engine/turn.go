package engine

import "slices"

// Turn is a rule's view of one command: its arguments, the world, the dice, and
// a way to explain. Status and measures get one too, with no command and no dice.
type Turn struct {
	before *World
	world  World
	table  Table

	args   Args
	values []Value // backs args, where binding had to change a value
	blank  bool    // the sheet being edited is new, so defaults apply
	hushed bool

	typed   []string
	rolls   int
	request Roll
	cuts    []int

	effects Effects
	result  *Result // nil when nobody is listening
	err     error
}

// Effects is what a command did beside changing the world.
type Effects struct {
	Tallied []Tallied
	// SawOthers means that the rule used casters that its command did not name.
	SawOthers bool
	// ChangedShared means that it changed the options, the roster or shared state.
	ChangedShared bool
}

// Tallied is a change to one counter.
type Tallied struct {
	TallyKey
	By int64
}

func (t *Turn) arguments() Args { return t.args }

// Phase returns how far the clock is into the rule set's Cycle, which begins at
// [Morning]. It is all that a rule may know of the clock, so that the same
// situation on another day is the same state.
func (t *Turn) Phase() Seconds { return Seconds(t.world.Clock) % t.world.Rules.Cycle }

// When names the moment that is d from now. It is for words, never for state.
func (t *Turn) When(d Seconds) string {
	then := t.world.Clock + Clock(d)
	if then.Day() == t.world.Clock.Day() {
		return then.Time()
	}
	return then.String()
}

// Everyone returns every caster's sheet, which the rule may change.
func Everyone[S Sheet](t *Turn) []S {
	t.effects.SawOthers = true
	sheets := make([]S, len(t.world.Casters))
	for i := range sheets {
		sheets[i] = t.edit(i).(S)
	}
	return sheets
}

// edit returns the i'th sheet, copied on first use so that the old world stands.
func (t *Turn) edit(i int) Sheet {
	sheet := t.world.Casters[i]
	if slices.Contains(t.before.Casters, sheet) {
		sheet = clone(sheet)
		t.world.Casters[i] = sheet
	}
	return sheet
}

// Tally adds to one of the caster's counters, which is a measure with Tally set.
func (t *Turn) Tally(c Sheet, measure string, by int) {
	t.effects.Tallied = append(t.effects.Tallied, Tallied{TallyKey{c.Identity().ID, measure}, int64(by)})
}

// Forced reports whether the Game Master gave --force.
func (t *Turn) Forced() bool { return ForceFlag.Get(t) }

// Overrule returns a refusal that is a matter of permission. With --force it
// returns nil instead, and the entry says what was overruled.
func (t *Turn) Overrule(c Sheet, refusal *Error) error {
	if !t.Forced() {
		return &Overrulable{refusal}
	}
	t.Warn(c, "Forced by the Game Master past this: %s", refusal)
	return nil
}

// Overrulable is a refusal that --force gets past.
type Overrulable struct{ Refusal *Error }

func (o *Overrulable) Error() string { return o.Refusal.Error() }
func (o *Overrulable) Unwrap() error { return o.Refusal }

// Err returns the failure, such as a bad typed roll, that has doomed the command.
// Rolls give their lowest total from then on, so a loop over rolls must check it.
func (t *Turn) Err() error { return t.err }

func (t *Turn) fail(err error) {
	if t.err == nil {
		t.err = err
	}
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
