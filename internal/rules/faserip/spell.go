package faserip

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// spellType is where a spell draws its energy from.
type spellType string

const (
	personal    spellType = "personal"
	schoolSpell spellType = "school"
	universal   spellType = "universal"
	group       spellType = "group"
	dimensional spellType = "dimensional"
	entreaty    spellType = "entreaty"
)

type traits struct {
	fatigue, initiative int
	stoppedBy           restraint
}

func (s spellType) traits() traits {
	switch s {
	case personal:
		return traits{fatigue: 3, initiative: +2}
	case schoolSpell:
		return traits{fatigue: 2, initiative: +1}
	case universal:
		return traits{fatigue: 2, stoppedBy: bound}
	case group:
		return traits{fatigue: 1, stoppedBy: gagged}
	case dimensional:
		return traits{fatigue: 1, initiative: -1, stoppedBy: gagged}
	default: // an entreaty
		return traits{initiative: -2, stoppedBy: gagged}
	}
}

// spell is a spell that a caster has learned, or a magical item.
type spell struct {
	Name engine.Name `json:"name"`
	Type spellType   `json:"type"`
	Rank rating      `json:"rank"`
	// School is an index into the caster's schools.
	School     int         `json:"school,omitempty"`
	Sight      bool        `json:"sight,omitempty"`
	Components int         `json:"components,omitempty"`
	Entity     engine.Name `json:"entity,omitzero"`
	Item       bool        `json:"item,omitempty"`
	Needs      title       `json:"needs,omitempty"`
	Stunts     []stunt     `json:"stunts,omitempty"`
}

func spellName(s spell) engine.Name { return s.Name }

func spellNames(_ *engine.Turn, m *mage) []string { return engine.Names(m.Spells, spellName) }

var knownSpell = engine.Named(engine.Param{
	Name: "spell", Place: engine.Word, Noun: "spell", Help: "one of the caster's spells",
	Offers: engine.Offering(spellNames),
})

func (m *mage) spell(t *engine.Turn, name engine.Name) (*spell, error) {
	if i := engine.Index(m.Spells, name, spellName); i >= 0 {
		return &m.Spells[i], nil
	}
	missing := t.Missing(m, "spell", name, spellNames(t, m))
	if len(m.Spells) == 0 {
		return nil, missing.Hint("Teach it with: learn %s %s --type TYPE", engine.Quote(m.String()), engine.Quote(name.String()))
	}
	return nil, missing
}

func (s *spell) describe() string {
	parts := []string{string(s.Type), s.Rank.String()}
	if s.Item {
		parts = append(parts, "an item")
	}
	if !s.Entity.IsZero() {
		parts = append(parts, "calls on "+s.Entity.String())
	}
	if s.Sight {
		parts = append(parts, "needs sight")
	}
	if s.Components > 0 {
		parts = append(parts, fmt.Sprintf("components +%d CS", s.Components))
	}
	if s.Needs != "" {
		parts = append(parts, "needs the title "+string(s.Needs))
	}
	return strings.Join(parts, ", ")
}

func forget(t *engine.Turn, m *mage, name engine.Name) error {
	known, err := m.spell(t, name)
	if err != nil {
		return err
	}
	name, was := known.Name, m.title()
	m.Spells = slices.DeleteFunc(m.Spells, func(s spell) bool { return s.Name.Is(name) })
	t.Say(m, "%s loses %s.", m, name)
	m.explainTitle(t, was)
	return nil
}

// title is how other mages rank a caster.
type title string

const untitled title = "none"

// titles are in rising order, four spells apart.
var titles = []title{untitled, "novice", "disciple", "adept", "master"}

const spellsPerTitle = 4

// spells is the fewest spells and items that earn the title.
func (ti title) spells() int { return max(0, slices.Index(titles, ti)*spellsPerTitle-spellsPerTitle+1) }

func (m *mage) title() title {
	return titles[min((len(m.Spells)+spellsPerTitle-1)/spellsPerTitle, len(titles)-1)]
}

func (m *mage) explainTitle(t *engine.Turn, was title) {
	if now := m.title(); now != was && now != untitled && was != untitled {
		t.Say(m, "With %d spells and items, %s has the title %s (was %s).", len(m.Spells), m, now, was)
	}
}
