package palladium_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// model is the manual read a second time, as plainly as it can be: time is
// ticked second by second, and nothing is tidied away. Index 0 is parry and
// dodge, and 1 is initiative and attacks.
type model struct {
	threshold, bonus, step, pool, poolMax int
	stack                                 bool

	periodLeft, spent, lastSave    int
	savesOver                      bool
	applied, held, reached         [2]int
	e, r, parts, halfHour          int
	overexertion, ritual, ritualOf int
}

func (m *model) tired() bool { return m.applied != [2]int{} || m.held != [2]int{} }

func (m *model) release() {
	m.applied, m.held = [2]int{m.applied[0] + m.held[0], m.applied[1] + m.held[1]}, [2]int{}
}

func (m *model) cast(cost, drawn int, ritual, decline bool, roll func(sides int) int) {
	m.pool = max(0, m.pool-cost+drawn)
	great := ritual && cost > 75
	if !great || m.stack {
		m.tire(cost, decline, roll)
	}
	if great {
		m.ritual += (roll(4) + 1) * 3600
		m.ritualOf = m.ritual
	}
}

func (m *model) tire(cost int, decline bool, roll func(sides int) int) {
	if m.periodLeft == 0 {
		m.periodLeft = 3 * 3600
	}
	if !m.tired() {
		m.e, m.r, m.reached = m.e-m.r, 0, [2]int{}
	}
	m.e, m.halfHour = m.e+cost, 0
	before := m.spent
	for range cost {
		m.spent++
		for i, step := range []int{15, m.step} {
			if m.spent >= m.threshold && (m.spent-m.threshold)%step == 0 {
				m.held[i]++
			}
		}
	}
	if !m.savesOver && m.spent >= m.threshold && (m.lastSave == 0 || m.spent >= m.lastSave+30) {
		m.lastSave, m.savesOver = m.spent, decline || roll(20)+m.bonus < 12
	}
	if m.savesOver {
		m.release()
	}
	if before <= 150 && m.spent > 150 {
		m.overexertion += roll(4) * 3600
	}
}

func (m *model) ease(i int) {
	if m.applied[i] > 0 {
		m.applied[i]--
	} else {
		m.held[i] = max(0, m.held[i]-1)
	}
}

func (m *model) restSecond(rate int) {
	m.ritual = max(0, m.ritual-1)
	if !m.tired() {
		m.overexertion = max(0, m.overexertion-1)
	}
	if m.r == m.e {
		if m.halfHour++; m.halfHour%1800 == 0 {
			m.ease(0)
			m.ease(1)
		}
	}
	for m.parts += rate; m.parts >= 3600; m.parts -= 3600 {
		m.pool, m.r = min(m.poolMax, m.pool+1), min(m.e, m.r+1)
		for i, share := range []int{15, 30} {
			for ; m.e > 0 && 100*m.r >= (m.reached[i]+1)*share*m.e; m.reached[i]++ {
				m.ease(i)
			}
		}
	}
	if m.r == m.e && m.pool == m.poolMax {
		m.parts = 0
	}
}

func (m *model) passSecond() {
	if m.periodLeft == 1 {
		m.spent, m.lastSave, m.savesOver = 0, 0, false
		m.release()
	}
	m.periodLeft = max(0, m.periodLeft-1)
}

func (m *model) expectation() string {
	halves := 0
	if m.ritual > 0 {
		halves = 1
	}
	if 2*m.ritual > m.ritualOf {
		halves = 2
	}
	return fmt.Sprintf("expect Mira strike=%d parry_dodge=%d initiative=%d attacks=%d held_parry_dodge=%d held_initiative=%d"+
		" period_spent=%d recuperation=%d ppe=%d",
		-2*halves, -2*halves-m.applied[0], -2*halves-m.applied[1], -halves-m.applied[1], -m.held[0], -m.held[1],
		m.spent, (max(m.ritual, m.overexertion)+59)/60, m.pool)
}

// randomLine plays a random command on the model, and returns it with its dice typed.
func (m *model) randomLine(random *rand.Rand) string {
	seconds := 1 + random.IntN([]int{120, 3600, 4 * 3600, 20 * 3600}[random.IntN(4)])
	switch kind := random.IntN(10); {
	case kind < 1:
		for range seconds {
			m.passSecond()
		}
		return fmt.Sprintf("pass %ds", seconds)
	case kind < 6:
		rate := []int{0, 7, 10, 15, 97, 5000}[random.IntN(6)]
		for range seconds {
			m.restSecond(rate)
			m.passSecond()
		}
		return fmt.Sprintf("rest %ds --rate %d", seconds, rate)
	}
	cost := 1 + random.IntN([]int{10, 60, 170}[random.IntN(3)])
	drawn, ritual, decline := random.IntN(2)*random.IntN(cost+1), random.IntN(4) == 0, random.IntN(6) == 0
	line := fmt.Sprintf("cast Mira %d --drawn %d --ritual=%t --no-save=%t --force", cost, drawn, ritual, decline)
	separator := " --dice "
	m.cast(cost, drawn, ritual, decline, func(sides int) int {
		rolled := 1 + random.IntN(sides)
		line, separator = fmt.Sprint(line, separator, rolled), ","
		return rolled
	})
	return line
}

func TestAgainstTickedModel(t *testing.T) {
	for seed := range uint64(60) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			rises, endurance := random.IntN(3)*random.IntN(5), 5+random.IntN(40)
			m := model{
				threshold: 50 + 15*rises, bonus: endurance / 10, pool: 300, poolMax: 300,
				step: []int{45, 30, 7}[seed%3], stack: seed%2 == 0,
			}
			g := play(t, fmt.Sprintf("add Mira --level %d --pe 3 --me %d --ppe 300", 1+2*rises, endurance),
				fmt.Sprint("initiative-step=", m.step), "ritual-fatigue="+[]string{"stack", "replace"}[seed%2])
			for range 80 {
				line := m.randomLine(random)
				t.Log(line)
				g.Play(line + "\n" + m.expectation())
			}
		})
	}
}
