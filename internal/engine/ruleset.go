package engine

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
