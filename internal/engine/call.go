package engine

import (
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
	return Compose(c.Command.Name, words, flags...)
}

// Compose puts a command together so that none of its words, such as a name, is read as a flag.
func Compose(command string, words []string, flags ...string) []string {
	if slices.ContainsFunc(words, LooksLikeFlag) {
		return slices.Concat([]string{command}, flags, []string{"--"}, words)
	}
	return slices.Concat([]string{command}, words, flags)
}

// LooksLikeFlag reports whether a word would be read as a flag, or as the end of the flags.
func LooksLikeFlag(word string) bool { return word == "--" || isFlagWord(word) }

func flagWords(p *Param, value Value) []string {
	switch {
	case p.Kind == KindSwitch && value.Number != 0:
		return []string{p.String()}
	case p.Kind == KindSwitch, LooksLikeFlag(value.Word):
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
