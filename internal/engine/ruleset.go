package engine

import (
	"fmt"
	"reflect"
	"slices"
)

// About is the part of a rule set that does not depend on the type of its sheets.
type About struct {
	// Name is what --rules takes. Title and Summary are a line each, for people.
	Name, Title, Summary string
	// Credit says whose rules these are.
	Credit  string
	Rulings []Ruling
	// Forces lists the refusals that --force gets past.
	Forces  []string
	Options []*Param
	// Units are the rule set's own units of time. The first is its step in a fight.
	Units []Unit
	// Cycle is how much of the clock the rules can see through [Turn.Phase]:
	// a day if midnight matters, a turn if turns do, and zero if nothing does.
	Cycle Seconds
	// Commands are the rule set's own. [Define] adds the common ones.
	Commands []*Command
	// ExampleSheet is sheet flags for the example of add, the required ones among them.
	ExampleSheet []string
	// RestFlags are further flags of rest. Elapse reads them.
	RestFlags []*Param
	// Headlines are what matters most about a cast, for the first line of odds.
	Headlines []Outcome
	// Shared is a [Shared], if the rule set keeps state beyond its casters.
	Shared SharedState
	// Overview, if set, gives status that concerns the whole table. Players'
	// turns have no hidden casters in them; a note about an NPC must be Secret.
	Overview func(t *Turn) []Note
}

// Ruling is a point that the source leaves open, and how we settle it.
type Ruling struct {
	Text string
	// Option gives the other reading, such as "ladder=caster". It may be empty.
	Option string
}

// Rules describes a rule set whose sheets are of type S.
type Rules[S Sheet] struct {
	About
	Measures []Measure[S]
	// Fields are the flags of add and edit. A RequiredFlag is required only
	// of a sheet that starts blank.
	Fields []Field[S]
	// Blank returns an empty sheet.
	Blank func() S
	// Edit applies the sheet flags, with [Arg.Store], for both add and edit.
	Edit func(t *Turn, c S) error
	// Refresh makes a caster fresh. It follows Edit on every new sheet,
	// whether blank or copied from another with --like.
	Refresh func(t *Turn, c S) error
	// Elapse passes time for one caster, before the clock moves. Its cost must not
	// depend on d, and time in pieces must give the same sheet as in one piece.
	Elapse func(t *Turn, c S, d Seconds, resting bool) error
	// Spells lists what Forget could take. Both are nil if there are no spells to know.
	Spells func(t *Turn, c S) []string
	Forget func(t *Turn, c S, spell Name) error
	// Status fills in the caster's card.
	Status func(t *Turn, c S, card *Card) error
}

// RuleSet is a defined rule set. Front ends know rule sets only through it.
type RuleSet struct {
	About
	Measures []*Measure[Sheet]

	hooks Rules[Sheet]
}

// reservedFlags belong to the program, or to odds and amend, wherever they stand.
// They are written as [Keyword] gives them.
var reservedFlags = []string{
	"db", "campaign", "json", "help", "version", "dice", "ask", "seed", "force",
	"before", "drop", "droprefused", "yes",
	"measure", "exact", "runs", "times", "chance", "vary", "overtime", "csv", "svg",
	"best", "steps", "maximize", "penalty",
}

// reservedCommands are the words that the program or its scripts take first.
var reservedCommands = []string{
	"new", "campaigns", "use", "rules", "status", "why", "log", "undo", "redo", "amend",
	"play", "odds", "export", "import", "serve", "shell", "check", "help", "completion", "version", "man",
	"exit", "quit", "expect", "refused", "repeat", "if", "else", "end",
}

// Define checks a description, and returns the rule set with the common commands added.
func Define[S Sheet](rules Rules[S]) (*RuleSet, error) {
	r := &RuleSet{About: rules.About, hooks: eraseHooks(rules)}
	r.Cycle = max(r.Cycle, Second)
	for _, m := range rules.Measures {
		r.Measures = append(r.Measures, eraseMeasure(m))
	}
	r.Commands = slices.Concat(rules.Commands, r.rosterCommands(), r.clockCommands(), r.wordCommands())
	for i, command := range r.Commands {
		own := *command
		own.units = r.Units
		r.Commands[i] = &own
	}
	if err := r.check(); err != nil {
		return nil, fmt.Errorf("rule set %s: %w", r.Name, err)
	}
	return r, nil
}

// MustDefine is [Define] for a built-in rule set, where a mistake is a bug.
func MustDefine[S Sheet](rules Rules[S]) *RuleSet {
	r, err := Define(rules)
	if err != nil {
		panic(err)
	}
	return r
}

func eraseHooks[S Sheet](rules Rules[S]) Rules[Sheet] {
	hooks := Rules[Sheet]{
		Blank:   func() Sheet { return rules.Blank() },
		Edit:    func(t *Turn, c Sheet) error { return rules.Edit(t, c.(S)) },
		Refresh: func(t *Turn, c Sheet) error { return rules.Refresh(t, c.(S)) },
		Elapse:  func(t *Turn, c Sheet, d Seconds, resting bool) error { return rules.Elapse(t, c.(S), d, resting) },
		Status:  func(t *Turn, c Sheet, card *Card) error { return rules.Status(t, c.(S), card) },
	}
	if rules.Forget != nil {
		hooks.Spells = Offering(rules.Spells)
		hooks.Forget = func(t *Turn, c Sheet, spell Name) error { return rules.Forget(t, c.(S), spell) }
	}
	for _, field := range rules.Fields {
		hooks.Fields = append(hooks.Fields, Field[Sheet]{field.Flag, func(c Sheet) string { return field.Value(c.(S)) }})
	}
	return hooks
}

func eraseMeasure[S Sheet](m Measure[S]) *Measure[Sheet] {
	erased := &Measure[Sheet]{
		Name: m.Name, Help: m.Help, Kind: m.Kind, Choices: m.Choices, Tally: m.Tally,
		Read: func(t *Turn, c Sheet) Reading { return m.Read(t, c.(S)) },
	}
	if m.Set != nil {
		erased.Set = func(t *Turn, c Sheet, to Reading) error { return m.Set(t, c.(S), to) }
	}
	return erased
}

func (r *RuleSet) check() error {
	states := []any{r.hooks.Blank()}
	if r.Shared != nil {
		states = append(states, r.Shared.zero())
	}
	for _, state := range states {
		if _, err := codecOf(reflect.TypeOf(state).Elem()); err != nil {
			return err
		}
	}
	for _, option := range r.Options {
		if option.Default == "" {
			return fmt.Errorf("the option %s has no default", option.Name)
		}
	}
	if err := (&Syntax{Name: "the options", Params: r.Options}).Check(); err != nil {
		return err
	}
	for _, command := range r.Commands {
		if err := r.checkCommand(command); err != nil {
			return err
		}
	}
	for _, outcome := range r.Headlines {
		if _, err := r.ParseComparison(outcome.Test); err != nil {
			return fmt.Errorf("the headline %q: %w", outcome.Label, err)
		}
	}
	return nil
}

func (r *RuleSet) checkCommand(command *Command) error {
	if slices.Contains(reservedCommands, command.Name) || r.Command(command.Name) != command {
		return fmt.Errorf("the command name %s is taken", command.Name)
	}
	for _, p := range command.Params {
		// A saved call keeps --force among its arguments by name, so not even a word may share that one.
		if slices.Contains(reservedFlags, Keyword(p.Name)) && (!p.Positional() || p.Name == ForceFlag.Name) {
			return fmt.Errorf("%s cannot have the flag --%s, which belongs to the program", command.Name, p.Name)
		}
	}
	return command.Check()
}

// Command returns the command of that name, or nil.
func (r *RuleSet) Command(name string) *Command {
	key := Keyword(name)
	for _, command := range r.Commands {
		if Keyword(command.Name) == key {
			return command
		}
	}
	return nil
}

// CommandNames lists the rule set's commands, the common ones included.
func (r *RuleSet) CommandNames() []string {
	names := make([]string, len(r.Commands))
	for i, command := range r.Commands {
		names[i] = command.Name
	}
	return names
}

// Measure returns the measure of that name. The error lists the known ones.
func (r *RuleSet) Measure(name string) (*Measure[Sheet], error) {
	return pick("measure", name, r.Measures, func(m *Measure[Sheet]) string { return m.Name })
}

// Option returns the option of that name. The error lists the known ones.
func (r *RuleSet) Option(name string) (*Param, error) {
	return pick("option", name, r.Options, func(p *Param) string { return p.Name })
}

func pick[T any](noun, name string, items []T, nameOf func(T) string) (none T, _ error) {
	known := make([]string, len(items))
	for i, item := range items {
		if known[i] = nameOf(item); known[i] == name || Keyword(known[i]) == Keyword(name) {
			return item, nil
		}
	}
	failure := Invalid("There is no %s %q.", noun, clip(name))
	if near, ok := Nearest(name, known); ok {
		failure = failure.Hint("Did you mean %s?", near)
	}
	if len(known) == 0 {
		return none, failure.Hint("This rule set has none.")
	}
	return none, failure.Hint("The %ss are %s.", noun, List(known, "and"))
}

// Fields returns the sheet flags of add and edit.
func (r *RuleSet) Fields() []*Param {
	params := make([]*Param, len(r.hooks.Fields))
	for i, field := range r.hooks.Fields {
		params[i] = field.Flag.declaration()
	}
	return params
}
