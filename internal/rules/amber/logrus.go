package amber

import "github.com/spelltoll/spelltoll/internal/engine"

// logrusRefusal says why the caster cannot draw power through the Logrus, or is nil if they can.
func (c *sorcerer) logrusRefusal() *engine.Error {
	switch {
	case !c.LogrusSorcery:
		return engine.Refuse("%s has no Logrus Sorcery (--logrus-sorcery on the sheet).", c)
	case c.TendrilCut:
		return engine.Refuse("%s's Logrus tendril is cut, until the Game Master mends it.", c)
	}
	return nil
}

var cutCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "cut", Summary: "cut the tendril through which a Logrus sorcerer draws power",
		Examples: []string{"cut Mira"}, Params: engine.Params(actor),
	},
	Run: byActor(func(t *engine.Turn, c *sorcerer) error { return c.setTendril(t, true) }),
}

var mendCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "mend", Summary: "restore a Logrus tendril that was cut",
		Examples: []string{"mend Mira"}, Params: engine.Params(actor),
	},
	Run: byActor(func(t *engine.Turn, c *sorcerer) error { return c.setTendril(t, false) }),
}

func (c *sorcerer) setTendril(t *engine.Turn, cut bool) error {
	switch {
	case !c.LogrusSorcery:
		return engine.Refuse("%s has no Logrus Sorcery, and so no tendril. If they have bought it, use: %s", c, c.typed("edit", "--logrus-sorcery"))
	case cut == c.TendrilCut:
		t.Say(c, "%s's Logrus tendril is already %s.", c, either(cut, "cut", "whole"))
	case cut:
		t.Bad(c, "%s's Logrus tendril is cut: no power comes through it until it is mended.", c)
	default:
		t.Good(c, "%s's Logrus tendril is whole again.", c)
	}
	c.TendrilCut = cut
	return nil
}
