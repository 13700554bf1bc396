package engine

import (
	"fmt"
	"slices"
	"strings"
)

// Command is something that a person can do in a campaign.
type Command struct {
	Syntax
	// Access is who may give it. Unless stated, only the Game Master.
	Access Access
	// ReadsRecords marks a command whose outcome depends on [Turn.Records].
	// Odds keep no records, so a plan cannot use it.
	ReadsRecords bool
	// Run applies the rule. After an error, whatever it changed is thrown away.
	Run func(t *Turn) error
}

// The flags that every command of a rule set takes.
var (
	DiceFlag = Custom(Param{
		Name: "dice", Placeholder: "N,N",
		Help: "the table's own rolls, in the order that the rules make them",
	}, parseTypedDice, func(v *Value) string { return v.Word })
	SeedFlag = Int(Param{
		Name: "seed", Min: -1 << 62, Max: 1 << 62, Access: GameMaster,
		Help: "make the program's rolls repeatable",
	})
	ForceFlag = Switch(Param{
		Name: "force", Access: GameMaster,
		Help: "go past a refusal that is a matter of permission",
	})
)

// Call is a parsed command. It is never changed, so goroutines may share one.
type Call struct {
	Command *Command
	// Args holds the command's own parameters, and --force.
	Args Args
	// Dice is the table's own rolls, as typed.
	Dice []string
	// Seed is set if --seed was given.
	Seed *uint64
}

func (c *Call) arguments() Args { return c.Args }

// Parse reads one of the rule set's commands: its name, then the rest.
func (r *RuleSet) Parse(words []string) (*Call, error) {
	if len(words) == 0 {
		return nil, Invalid("The command is empty. Try status, or help.")
	}
	command := r.Command(words[0])
	if command == nil {
		return nil, Unknown("command", words[0], r.CommandNames())
	}
	args, err := command.Parse(words[1:], DiceFlag.Param, SeedFlag.Param, ForceFlag.Param)
	if err != nil {
		return nil, err
	}
	call := &Call{Command: command}
	if DiceFlag.Given(args) {
		call.Dice = strings.Split(DiceFlag.Get(args), ",")
	}
	if SeedFlag.Given(args) {
		call.Seed = new(uint64(SeedFlag.Get(args)))
	}
	call.Args = slices.DeleteFunc(args, func(g Given) bool { return g.Param == DiceFlag.Param || g.Param == SeedFlag.Param })
	return call, nil
}

// Words writes the call so that Parse reads it back, less its seed.
func (c *Call) Words() []string {
	var words, flags []string
	for _, p := range c.Command.Words() {
		for _, value := range c.Args.Of(p) {
			words = append(words, value.Word)
		}
	}
	for _, p := range append(c.Command.Flags(), ForceFlag.Param) {
		for _, value := range c.Args.Of(p) {
			flags = append(flags, flagWords(p, value)...)
		}
	}
	if len(c.Dice) > 0 {
		flags = append(flags, DiceFlag.String(), strings.Join(c.Dice, ","))
	}
	name := []string{c.Command.Name}
	if slices.ContainsFunc(words, looksLikeFlag) {
		return slices.Concat(name, flags, []string{"--"}, words)
	}
	return slices.Concat(name, words, flags)
}

func looksLikeFlag(word string) bool { return word == "--" || isFlagWord(word) }

func flagWords(p *Param, value Value) []string {
	switch {
	case p.Kind == KindSwitch && value.Number != 0:
		return []string{p.String()}
	case p.Kind == KindSwitch, looksLikeFlag(value.Word):
		return []string{p.String() + "=" + value.Word}
	}
	return []string{p.String(), value.Word}
}

func (c *Call) String() string { return Join(c.Words()) }

// Casters returns the values that name casters, the actor's first.
func (c *Call) Casters() []Value {
	var values []Value
	for _, p := range c.Command.Params {
		if p.Kind == KindCaster {
			values = append(values, c.Args.Of(p)...)
		}
	}
	return values
}

// SavedCall is a call as the journal keeps it: parsed, with casters by id, and
// without its dice, which the entry's rolls hold.
type SavedCall struct {
	Command string     `json:"command"`
	Args    []SavedArg `json:"args,omitempty"`
}

// SavedArg is one parameter of a [SavedCall].
type SavedArg struct {
	Name    string     `json:"name"`
	Words   []string   `json:"words"`
	Casters []CasterID `json:"casters,omitempty"`
}

// Save returns the call's saved form.
func (c *Call) Save() SavedCall {
	saved := SavedCall{Command: c.Command.Name}
	for _, given := range c.Args {
		arg := SavedArg{Name: given.Param.Name}
		for _, value := range given.Values {
			arg.Words = append(arg.Words, value.Word)
			if given.Param.Kind == KindCaster {
				arg.Casters = append(arg.Casters, CasterID(value.Number))
			}
		}
		saved.Args = append(saved.Args, arg)
	}
	return saved
}

// Restore reads a saved call back. A command or a flag that the rule set no
// longer has, as can happen in homebrew, is an input error.
func (r *RuleSet) Restore(saved SavedCall) (*Call, error) {
	command := r.Command(saved.Command)
	if command == nil {
		return nil, Unknown("command", saved.Command, r.CommandNames())
	}
	call := &Call{Command: command}
	params := append(slices.Clone(command.Params), ForceFlag.Param)
	for _, arg := range saved.Args {
		given := Given{Param: findParam(params, arg.Name)}
		if given.Param == nil {
			return nil, Invalid("%s has no parameter %q.", command.Name, arg.Name)
		}
		for i, word := range arg.Words {
			value, err := given.Param.parseIn(word, r.Units)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", given.Param, err)
			}
			if i < len(arg.Casters) {
				value.Number = int64(arg.Casters[i])
			}
			given.Values = append(given.Values, value)
		}
		call.Args = append(call.Args, given)
	}
	for _, p := range command.Params {
		if p.Required() && (p.Positional() || !command.lenient) && call.Args.Of(p) == nil {
			return nil, Invalid("%s needs %s.", command.Name, p)
		}
	}
	return call, nil
}
