package faserip

import (
	"cmp"
	"slices"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// activeSpell is a spell that a caster keeps going.
type activeSpell struct {
	Name engine.Name `json:"name"`
	Rank rating      `json:"rank"`
}

func activeName(s activeSpell) engine.Name { return s.Name }

func activeNames(_ *engine.Turn, m *mage) []string { return engine.Names(m.Sustained, activeName) }

// sustain keeps a spell active, in place of any earlier casting of it.
func (m *mage) sustain(name engine.Name, at rank) {
	m.endSpell(name)
	m.Sustained = append(m.Sustained, activeSpell{name, at.standard()})
	slices.SortFunc(m.Sustained, func(a, b activeSpell) int { return cmp.Compare(a.Name.Key(), b.Name.Key()) })
}

func (m *mage) endSpell(name engine.Name) {
	m.Sustained = slices.DeleteFunc(m.Sustained, func(s activeSpell) bool { return s.Name.Is(name) })
}

var (
	droppedSpell = engine.Named(engine.Param{
		Name: "spell", Place: engine.Word, Noun: "spell", Help: "a spell that the caster sustains", Offers: engine.Offering(activeNames),
	})
	rivalFlag = engine.Casters[*mage](engine.Param{Name: "of", Label: "whose spell", Placeholder: "OTHER", Help: "the caster who sustains the spell"})
	control   = engine.Switch(engine.Param{Name: "control", Label: "take control", Help: "take the spell over, and do not cancel it"})
)

var dropCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "drop", Summary: "end a sustained spell",
		Examples: []string{"drop Mira Shield"}, Params: engine.Params(caster, droppedSpell),
	},
	Access: engine.Players,
	Run:    drop,
}

var counterCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "counter", Summary: "cancel an active spell, or take it over, with the same spell",
		Help:     "Give --of for a spell that another caster sustains, or --against for one that is not tracked here.",
		Examples: []string{"counter Mira Shield --against good", "counter Mira Shield --of Cultist --control"},
		Params:   slices.Concat(engine.Params(caster, knownSpell, rivalFlag, against, control), castingFlags),
	},
	Access: engine.Players,
	Run:    casting(counter),
}

func drop(t *engine.Turn) error {
	m := caster.Get(t)
	i := engine.Index(m.Sustained, droppedSpell.Get(t), activeName)
	if i < 0 {
		fault := t.Missing(m, "spell", droppedSpell.Get(t), nil).Fault
		return engine.Fail(fault, "%s is not sustaining %q.%s", m, droppedSpell.Get(t),
			engine.Suggestion(droppedSpell.Get(t).String(), activeNames(t, m)))
	}
	t.Say(m, "%s drops %s.", m, m.Sustained[i].Name)
	m.endSpell(m.Sustained[i].Name)
	return nil
}

func counter(t *engine.Turn) error {
	if rivalFlag.Given(t) == against.Given(t) {
		return engine.Invalid("counter needs either --of OTHER, for a sustained spell, or --against RANK, for one that is not tracked.")
	}
	m, rival := caster.Get(t), rivalFlag.Get(t)
	s, err := m.spell(t, knownSpell.Get(t))
	if err != nil {
		return err
	}
	if !counterspellsOn.Get(t) {
		return engine.Refuse("This campaign has no counterspells. The Judge can allow them with: set counterspells=on")
	}
	a, target := m.attempt(t, s), activeSpell{s.Name, against.Get(t)}
	if rival != nil {
		if target, err = m.spellToCounter(rival, s.Name); err != nil {
			return err
		}
	}
	a.countering, a.opposed, a.intensity = true, true, target.Rank.rank()
	if worked, err := a.run(t); !worked {
		return err
	}
	t.Tally(m, castsTally, 1)
	fate := "cancelled"
	if control.Get(t) {
		fate = "taken over"
	}
	m.explainCounter(t, rival, target.Name, fate)
	if rival != nil {
		rival.endSpell(target.Name)
	}
	if control.Get(t) {
		m.sustain(s.Name, a.intensity)
		t.Good(m, "%s now sustains %s at %s.", m, s.Name, a.intensity)
	}
	return nil
}

// explainCounter tells whichever side the players can see, and names nobody hidden to them.
func (m *mage) explainCounter(t *engine.Turn, rival *mage, name engine.Name, fate string) {
	switch {
	case rival == nil, rival.Hidden && !m.Secret():
		t.Say(m, "The other %s is %s.", name, fate)
	case rival.Secret():
		t.Say(m, "%s's %s is %s.", rival, name, fate)
	case m.Hidden:
		t.Bad(rival, "%s's %s is %s by an unseen hand.", rival, name, fate)
	default:
		t.Bad(rival, "%s's %s is %s by %s.", rival, name, fate, m)
	}
}

func (m *mage) spellToCounter(rival *mage, name engine.Name) (activeSpell, error) {
	if rival == m {
		return activeSpell{}, engine.Refuse("%s need not counter their own spell. End it with drop.", m)
	}
	i := engine.Index(rival.Sustained, name, activeName)
	if i < 0 {
		return activeSpell{}, engine.Refuse("%s is not sustaining %s. For a spell that was cast without --sustain, give --against RANK.", rival, name)
	}
	return rival.Sustained[i], nil
}
