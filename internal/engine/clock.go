package engine

import "slices"

var (
	howLong = Duration(Param{Name: "duration", Place: Word, Help: "how long, such as 10m, 1h30m, 2d or overnight"})
	resters = Casters[Sheet](Param{Name: "caster", Place: OptionalWord, Repeated: true, Help: "who rests; everyone, if none is named"})
	awake   = Casters[Sheet](Param{Name: "except", Repeated: true, Help: "a caster who stays awake"})
)

func (r *RuleSet) clockCommands() []*Command {
	return []*Command{{
		Syntax: Syntax{
			Name: "pass", Summary: "move the clock, with everyone awake and about",
			Examples: []string{"pass 10m", "pass 90 minutes"}, Params: Params(howLong),
		},
		Run: func(t *Turn) error { return t.Pass(howLong.Get(t)) },
	}, {
		Syntax: Syntax{
			Name: "rest", Summary: "move the clock, with some or all casters resting",
			Help:     "Time passes for everyone. Naming a caster who cannot rest is no error.",
			Examples: []string{"rest overnight", "rest Mira 2h", "rest 8h --except Mira"},
			Params:   slices.Concat(Params(resters, howLong, awake), r.RestFlags),
		},
		Run: rest,
	}}
}

// Pass moves the clock, with everyone awake and about.
func (t *Turn) Pass(d Seconds) error {
	return t.elapse(d, "Time passes", func(CasterID) bool { return false })
}

func rest(t *Turn) error {
	return t.elapse(howLong.Get(t), "Rest", func(id CasterID) bool {
		return (!resters.Given(t) || resters.names(t, id)) && !awake.names(t, id)
	})
}

func (t *Turn) elapse(d Seconds, heading string, resting func(CasterID) bool) error {
	if Seconds(t.world.Clock) > MaxClock-d {
		return Invalid("That would take the clock past its limit of %d years.", MaxClock/Year)
	}
	then := t.world.Clock + Clock(d)
	if t.Explaining() {
		// Where the clock stays put, the line could only betray a hidden caster's command.
		t.say(nil, Plain, d == 0, "%s: %s, to %s.", heading, d, then)
	}
	for i := 0; d > 0 && i < len(t.world.Casters); i++ {
		sheet := t.edit(i)
		if err := t.world.Rules.hooks.Elapse(t, sheet, d, resting(sheet.Identity().ID)); err != nil {
			return err
		}
	}
	t.world.Clock = then
	return nil
}
