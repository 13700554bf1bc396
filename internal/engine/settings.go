package engine

import (
	"fmt"
	"slices"
	"strings"
)

func (r *RuleSet) setCommand() *Command {
	settings := Text(Param{
		Name: "settings", Placeholder: "OPTION=VALUE", Place: Word, Repeated: true,
		Help: "an option and its new value", Choices: r.settingWords(),
	})
	return &Command{
		Syntax: Syntax{
			Name: "set", Summary: "change options from now on",
			Help:     "The past stands. The rules command lists the options.",
			Examples: []string{"set " + firstOr(settings.Choices, "OPTION=VALUE")}, Params: Params(settings),
		},
		Run: func(t *Turn) error { return set(t, Pairs(settings.All(t))) },
	}
}

// settingWords lists OPTION=VALUE for each choice, and for other options their default.
func (r *RuleSet) settingWords() []string {
	var words []string
	for _, option := range r.Options {
		values := []string{option.Default}
		switch option.Kind {
		case KindChoice:
			values = option.Choices
		case KindSwitch:
			values = []string{"off", "on"}
		}
		for _, value := range values {
			words = append(words, option.Name+"="+value)
		}
	}
	return words
}

func firstOr(words []string, fallback string) string {
	if len(words) == 0 {
		return fallback
	}
	return words[0]
}

func set(t *Turn, settings []string) error {
	t.effects.ChangedShared = true
	t.world.Options = slices.Clone(t.world.Options)
	for _, setting := range settings {
		name, word, ok := strings.Cut(setting, "=")
		option, err := t.world.Rules.Option(name)
		if err != nil {
			return err
		}
		if !ok {
			return Invalid("%s needs a value. Write %s=%s.", option.Name, option.Name, option.Placeholder)
		}
		value, err := t.parseOption(option, word)
		if err != nil {
			return fmt.Errorf("%s: %w", option.Name, err)
		}
		given := &t.world.Options[slices.Index(t.world.Rules.Options, option)]
		t.Say(nil, "From now on %s=%s (was %s).", option.Name, value.Word, given.Values[0].Word)
		given.Values = []Value{value}
	}
	return nil
}

// parseOption fixes a duration's length now, so that no later change of unit alters it.
func (t *Turn) parseOption(option *Param, word string) (Value, error) {
	value, err := option.parseIn(word, t.world.Rules.Units)
	if err != nil || option.Kind != KindDuration {
		return value, err
	}
	if value.Span.overnight {
		return Value{}, Invalid("Overnight has no fixed length. Give one, such as 8h.")
	}
	length, err := value.Span.length(t)
	if err != nil {
		return Value{}, err
	}
	if length < Seconds(option.Min) {
		return Value{}, Invalid("%s is too short. Give at least %s.", length, Seconds(option.Min))
	}
	return option.parse(length.Word())
}
