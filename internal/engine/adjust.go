package engine

import "strings"

var reason = Text(Param{Name: "reason", Help: "why, for the journal"})

func (r *RuleSet) adjustCommand() *Command {
	var adjustable, starts []string
	for _, m := range r.Measures {
		if m.Set != nil {
			adjustable, starts = append(adjustable, m.Name), append(starts, m.Name+"=")
		}
	}
	values := Text(Param{
		Name: "values", Placeholder: "MEASURE=VALUE", Place: Word, Repeated: true,
		Help: "a measure and its new value", Choices: starts,
	})
	canAdjust := "This rule set has no measure to adjust."
	if adjustable != nil {
		canAdjust = "You can adjust " + List(adjustable, "and") + "."
	}
	return &Command{
		Syntax: Syntax{
			Name: "adjust", Summary: "set a present value, by the Game Master's word",
			Help:     canAdjust,
			Examples: []string{"adjust Mira " + firstOr(adjustable, "MEASURE") + `=0 --reason "a wish"`},
			Params:   Params(anyCaster, values, reason),
		},
		Run: func(t *Turn) error { return adjust(t, Pairs(values.All(t)), canAdjust) },
	}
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
