package engine

import (
	"fmt"
	"slices"
	"strings"
)

var (
	reason   = Text(Param{Name: "reason", Help: "why, for the journal"})
	noteText = Text(Param{Name: "text", Place: Word, Help: "what to write down"})
	secret   = Switch(Param{Name: "secret", Help: "keep it from the players"})
)

// wordCommands are those where the Game Master's word stands in for a rule.
func (r *RuleSet) wordCommands() []*Command {
	settings := Text(Param{
		Name: "settings", Placeholder: "OPTION=VALUE", Place: Word, Repeated: true,
		Help: "an option and its new value", Choices: r.settingWords(),
	})
	var adjustable []string
	for _, m := range r.Measures {
		if m.Set != nil {
			adjustable = append(adjustable, m.Name)
		}
	}
	values := Text(Param{
		Name: "values", Placeholder: "MEASURE=VALUE", Place: Word, Repeated: true,
		Help: "a measure and its new value", Choices: withSuffix(adjustable, "="),
	})
	canAdjust := "This rule set has no measure to adjust."
	if adjustable != nil {
		canAdjust = "You can adjust " + List(adjustable, "and") + "."
	}
	return []*Command{{
		Syntax: Syntax{
			Name: "set", Summary: "change options from now on",
			Help:     "The past stands. The rules command lists the options.",
			Examples: []string{"set " + firstOr(settings.Choices, "OPTION=VALUE")}, Params: Params(settings),
		},
		Run: func(t *Turn) error { return set(t, Pairs(settings.All(t))) },
	}, {
		Syntax: Syntax{
			Name: "adjust", Summary: "set a present value, by the Game Master's word",
			Help:     canAdjust,
			Examples: []string{"adjust Mira " + firstOr(adjustable, "MEASURE") + `=0 --reason "a wish"`},
			Params:   Params(anyCaster, values, reason),
		},
		Run: func(t *Turn) error { return adjust(t, Pairs(values.All(t)), canAdjust) },
	}, {
		Syntax: Syntax{
			Name: "note", Summary: "write a line in the journal",
			Examples: []string{`note "The party reaches the tower"`}, Params: Params(noteText, secret),
		},
		Run: func(t *Turn) error {
			t.say(nil, Plain, secret.Get(t), "Note: %s", noteText.Get(t))
			return nil
		},
	}}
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

func withSuffix(words []string, suffix string) []string {
	longer := make([]string, len(words))
	for i, word := range words {
		longer[i] = word + suffix
	}
	return longer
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

func adjust(t *Turn, pairs []string, canAdjust string) error {
	sheet := anyCaster.Get(t)
	wanted := make([]Comparison, len(pairs))
	for i, pair := range pairs {
		var err error
		if !strings.Contains(pair, "=") {
			return Invalid("%q sets nothing. Write MEASURE=VALUE. %s", clip(pair), canAdjust)
		}
		if strings.Contains(pair, "=+") {
			return Invalid("%q looks like a change, but adjust sets the value itself. Give the new total, with no plus sign.", clip(pair))
		}
		switch wanted[i], err = t.world.Rules.ParseComparison(pair); {
		case wanted[i].Measure != nil && wanted[i].Measure.Set == nil:
			return Invalid("%s follows from the rules, so it cannot be set. %s", wanted[i].Measure.Name, canAdjust)
		case err != nil:
			return err
		case wanted[i].Op != "=":
			return Invalid("%q sets nothing. Write MEASURE=VALUE.", clip(pair))
		case max(wanted[i].Value.Number, -wanted[i].Value.Number) > MaxNumber:
			return Invalid("%s is out of range. The limit is %d either way.", wanted[i], MaxNumber)
		}
	}
	for _, want := range wanted {
		was := want.Measure.Read(t, sheet)
		t.Say(sheet, "By the Game Master's word, %s has %s %s (was %s).", sheet, want.Measure.Name, want.Value.Prose(), was.Prose())
		if err := want.Measure.Set(t, sheet, want.Value); err != nil {
			return err
		}
	}
	if reason.Given(t) {
		t.Say(sheet, "Reason: %s", reason.Get(t))
	}
	return nil
}
