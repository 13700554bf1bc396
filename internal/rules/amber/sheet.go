package amber

import (
	"github.com/spelltoll/spelltoll/internal/engine"
)

// sorcerer is a caster's sheet and present state.
type sorcerer struct {
	engine.Caster
	Endurance     attribute `json:"endurance"`
	Psyche        attribute `json:"psyche"`
	Power         string    `json:"power,omitempty"`
	LogrusSorcery bool      `json:"logrus_sorcery,omitempty"`
	Spells        []spell   `json:"spells,omitempty"`

	Strain strain `json:"strain"`
	// Rested is the part of a step of rest that carries over.
	Rested engine.Seconds `json:"rested,omitempty"`
	// Sleep is the sleep or coma that the caster is in or, if dying, has still to begin.
	Sleep *sleep `json:"sleep,omitempty"`

	Shadow     engine.Name `json:"shadow"`
	AtFocus    bool        `json:"at_focus,omitempty"`
	Studies    []study     `json:"studies,omitempty"`
	Batteries  []battery   `json:"batteries,omitempty"`
	TendrilCut bool        `json:"tendril_cut,omitempty"`
}

// maxItems bounds each list that people add to: spells, batteries and shadows.
const maxItems = 500

const noPower = "none"

var (
	actor = engine.Actor[*sorcerer]()

	enduranceFlag = attributeFlag("endurance", "Endurance")
	psycheFlag    = attributeFlag("psyche", "Psyche")
	powerFlag     = engine.Choice(engine.Param{
		Name: "power", Help: "a way to study Shadow, which adapting needs",
	}, "pattern", "broken-pattern", "logrus", "other", noPower)
	logrusSorceryFlag = engine.Switch(engine.Param{
		Name: "logrus-sorcery", Label: "Logrus Sorcery", Help: "can draw power through the Logrus, anywhere",
	})
	shadowFlag = engine.Named(engine.Param{
		Name: "shadow", Noun: shadowNoun, Default: "Amber", Offers: shadowNames,
		Help: "where the caster is; a new caster is adapted to it",
	})
)

var fields = []engine.Field[*sorcerer]{
	{Flag: enduranceFlag, Value: func(c *sorcerer) string { return c.Endurance.word() }},
	{Flag: psycheFlag, Value: func(c *sorcerer) string { return c.Psyche.word() }},
	{Flag: powerFlag, Value: func(c *sorcerer) string { return c.Power }},
	{Flag: logrusSorceryFlag, Value: func(c *sorcerer) string { return either(c.LogrusSorcery, "on", "off") }},
	{Flag: shadowFlag, Value: func(c *sorcerer) string { return c.Shadow.String() }},
}

func edit(t *engine.Turn, c *sorcerer) error {
	enduranceFlag.Store(t, &c.Endurance)
	psycheFlag.Store(t, &c.Psyche)
	c.hastenStudies()
	if powerFlag.Store(t, &c.Power); c.Power == noPower {
		c.Power = ""
	}
	logrusSorceryFlag.Store(t, &c.LogrusSorcery)
	c.TendrilCut = c.TendrilCut && c.LogrusSorcery

	name := c.Shadow
	shadowFlag.Store(t, &name)
	place, err := findShadow(t, name)
	if err == nil && !place.Name.Is(c.Shadow) {
		c.Shadow, c.AtFocus = place.Name, false
	}
	return err
}

// refresh keeps only the sheet and its spells, so a copy carries no batteries.
func refresh(t *engine.Turn, c *sorcerer) error {
	*c = sorcerer{
		Caster: c.Caster, Endurance: c.Endurance, Psyche: c.Psyche, Power: c.Power,
		LogrusSorcery: c.LogrusSorcery, Spells: c.Spells, Shadow: c.Shadow,
		Studies: []study{{Laws: c.place(t).Laws}},
	}
	return nil
}

func (c *sorcerer) condition() condition { return conditionOf(c.Strain, c.Sleep) }

// mustBeConscious refuses a deed, such as "cast", to the unconscious and worse.
func (c *sorcerer) mustBeConscious(t *engine.Turn, deed string) error {
	switch now := c.condition(); now {
	case dead:
		return engine.Refuse("%s is dead, and cannot %s.", c, deed)
	case dying:
		return engine.Refuse("%s is dying, and cannot %s. They need medical help: %s", c, deed, c.typed("treat"))
	case unconscious, coma:
		return engine.Refuse("%s is %s, and cannot %s. They wake in %s, or sooner with: %s", c, now.phrase(), deed, c.timeToWake(t), c.typed("wake"))
	}
	return nil
}

// words returns a command for this caster and, unless it is empty, one more name.
func (c *sorcerer) words(command, name string, flags ...string) []string {
	names := []string{c.String()}
	if name != "" {
		names = append(names, name)
	}
	return engine.Compose(command, names, flags...)
}

// typed returns a command for this caster, as one would type it.
func (c *sorcerer) typed(command string, flags ...string) string {
	return engine.Join(c.words(command, "", flags...))
}

// byActor makes a command's Run of a rule about its first caster.
func byActor(rule func(t *engine.Turn, c *sorcerer) error) func(*engine.Turn) error {
	return func(t *engine.Turn) error { return rule(t, actor.Get(t)) }
}
