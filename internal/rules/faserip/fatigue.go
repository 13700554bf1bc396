package faserip

import (
	"strings"

	"github.com/spelltoll/spelltoll/internal/engine"
)

func (m *mage) fatigueRank() rank { return rating(m.Fatigue).rank() }

// fatigueNeed is the colour that the caster's fatigue calls for on Psyche.
func (m *mage) fatigueNeed(t *engine.Turn) colour {
	if !fatigueOn.Get(t) {
		return automatic
	}
	return m.needAt(m.Fatigue)
}

func (m *mage) needAt(fatigue int) colour {
	if fatigue == 0 {
		return automatic
	}
	return m.Psyche.rank().against(rating(fatigue).rank())
}

// mostFatigue is the greatest fatigue that calls for nothing harder than need.
func (m *mage) mostFatigue(need colour) int {
	for r := shift0 + 1; r < beyond; r++ {
		if m.Psyche.rank().against(r) > need {
			return int(ranks[r].lowest) - 1
		}
	}
	return engine.MaxNumber
}

// turnsUntil is how many turns must end before fatigue is down to that much.
func (m *mage) turnsUntil(fatigue int) engine.Count {
	turns := engine.Count{N: m.Fatigue - fatigue, Noun: "turn"}
	if m.Turn.UsedMagic {
		turns.N++
	}
	return turns
}

func (m *mage) tooTired(t *engine.Turn) obstacle {
	switch {
	case m.fatigueNeed(t) == impossible:
		most := m.mostFatigue(red)
		wait := m.turnsUntil(most)
		return obstacle{"too tired", engine.Refuse(
			"%s is too tired to cast. Fatigue %s is two or more ranks above Psyche %s. It is down to %d in %s: pass %s.",
			m, fatigueWords(m.Fatigue), m.Psyche.rank(), most, wait, strings.ReplaceAll(wait.String(), " ", ""))}
	case m.Turn.FailedFatigue && fatigueOn.Get(t):
		return obstacle{"failed the fatigue FEAT", engine.Refuse(
			"%s failed the fatigue FEAT this turn. End the turn with next, then try again.", m)}
	}
	return obstacle{}
}

// passFatigueFEAT is step 2. From here on the turn counts as one of using magic.
func (m *mage) passFatigueFEAT(t *engine.Turn) bool {
	again, need := m.Turn.UsedMagic, m.fatigueNeed(t)
	m.Turn.UsedMagic = true
	switch {
	case again:
		t.Warn(m, "%s has already used magic this turn. If a new turn has begun, undo and give next.", m)
		if need != automatic && need != impossible {
			t.Ruling(m, "only a turn's first cast makes the fatigue FEAT.")
		}
		return true
	case need == automatic:
		if m.Fatigue == 0 && fatigueOn.Get(t) && m.Psyche.rank().against(shift0) != automatic {
			t.Ruling(m, "there is no fatigue FEAT at fatigue 0.")
		}
		return true
	case need == impossible: // the Judge forced the cast
		return true
	}
	passed, words := feat{m.Psyche.rank(), need}.roll(t, m, "fatigue FEAT")
	m.Turn.FailedFatigue = !passed
	if t.Explaining() {
		t.Say(m, "Fatigue FEAT (Psyche %s against %s) %s.", m.Psyche.rank(), m.fatigueRank(), words)
		if !passed {
			t.Bad(m, "%s falters: no spell, and fatigue stays at %d. Try again after next.", m, m.Fatigue)
			t.Ruling(m, "the try counts as using magic, so this turn eases nothing.")
		}
	}
	return passed
}

// tire adds a spell's fatigue.
func (m *mage) tire(t *engine.Turn, kind spellType) {
	added := kind.traits().fatigue
	if added == 0 || !fatigueOn.Get(t) {
		return
	}
	was := m.fatigueNeed(t)
	m.Fatigue += added
	if !t.Explaining() {
		return
	}
	say := t.Say
	if m.fatigueNeed(t) != was {
		say = t.Warn
	}
	say(m, "Fatigue rises by %d (%s) to %d%s.", added, kind, m.Fatigue, m.changeOfNeed(t, was))
}

// recover takes 1 off fatigue for each idle turn.
func (m *mage) recover(t *engine.Turn, idleTurns int) {
	eased, was := min(idleTurns, m.Fatigue), m.fatigueNeed(t)
	m.Fatigue -= eased
	if eased > 0 && t.Explaining() {
		t.Say(m, "%s's fatigue falls by %d to %d%s.", m, eased, m.Fatigue, m.changeOfNeed(t, was))
	}
}

// changeOfNeed ends a sentence about fatigue with what it now calls for, if that is new.
func (m *mage) changeOfNeed(t *engine.Turn, was colour) string {
	switch need := m.fatigueNeed(t); need {
	case was:
		return ""
	case automatic:
		return ": no fatigue FEAT is needed now"
	case impossible:
		return ": too tired to cast again for " + m.turnsUntil(m.mostFatigue(red)).String()
	default:
		return ": the fatigue FEAT now needs " + feat{m.Psyche.rank(), need}.String()
	}
}

// fatigueWords prints fatigue with its rank: "8 (good)".
type fatigueWords int

func (f fatigueWords) String() string {
	return engine.Number(f).String() + " (" + rating(f).rank().String() + ")"
}
