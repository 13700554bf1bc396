package engine

import (
	"fmt"
	"strconv"
)

// Shown is a rolled total that a rule may print but not compute with: when odds
// are worked out, one total stands for its whole band.
type Shown struct{ total int }

func (s Shown) String() string { return strconv.Itoa(s.total) }

// Plus returns the total with a modifier, for printing.
func (s Shown) Plus(modifier int) fmt.Stringer { return Number(s.total + modifier) }

// Describe returns words that depend on the total more finely than the rule
// does, such as its colour on a chart. They must not decide any state.
func (s Shown) Describe(words func(total int) string) string { return words(s.total) }

// Sum rolls, and returns the total. Odds follow every total, so prefer
// [Turn.Band], [Turn.AtLeast] or [Turn.AtMost] when the rule needs less.
func (t *Turn) Sum(roll Roll) int { return t.roll(roll) }

// Band rolls, and returns how many of the ascending cuts the total reaches.
func (t *Turn) Band(roll Roll, cuts ...int) (int, Shown) {
	t.cuts = append(t.cuts[:0], cuts...)
	roll.Cuts = t.cuts
	total := t.roll(roll)
	return roll.Band(total), Shown{total}
}

// AtLeast rolls, and reports whether the total is need or more.
func (t *Turn) AtLeast(roll Roll, need int) (bool, Shown) {
	if t.Explaining() && roll.Need == "" {
		roll.Need = fmt.Sprintf("%s or more", Number(need))
	}
	band, shown := t.Band(roll, need)
	return band == 1, shown
}

// AtMost rolls, and reports whether the total is need or less.
func (t *Turn) AtMost(roll Roll, need int) (bool, Shown) {
	if t.Explaining() && roll.Need == "" {
		roll.Need = fmt.Sprintf("%s or less", Number(need))
	}
	band, shown := t.Band(roll, need+1)
	return band == 0, shown
}

// roll takes the next typed value, or else asks the roller. A failure is kept
// for the end of the command, so that rules need not check each roll.
func (t *Turn) roll(roll Roll) int {
	t.request = roll
	total, typed, err := t.nextTotal(&t.request)
	if err != nil {
		t.fail(err)
		low, _ := roll.Dice.Range()
		return low
	}
	if t.Explaining() {
		t.result.Rolls = append(t.result.Rolls, Rolled{roll.Dice.String(), total, typed, roll.Purpose, roll.For.Identity().ID})
	}
	return total
}

func (t *Turn) nextTotal(roll *Roll) (total int, typed bool, err error) {
	if t.err != nil {
		return 0, false, t.err
	}
	if err := roll.Dice.Check(); err != nil {
		return 0, false, err
	}
	index := t.rolls
	if t.rolls++; t.rolls > MaxRolls {
		return 0, false, Invalid("The command makes more than %d rolls, which is the limit.", MaxRolls)
	}
	roller := t.table.Dice
	if index < len(t.typed) {
		if t.typed[index] != ProgramRolls {
			if total, err = roll.Dice.ReadTyped(t.typed[index]); err != nil {
				return 0, false, fmt.Errorf("--dice: roll %d is the %s (%s). %w", index+1, roll.Purpose, roll.Dice, err)
			}
			return total, true, nil
		}
	} else if t.table.Ask {
		roller = Asker{}
	}
	if roller == nil {
		return 0, false, Invalid("Dice cannot be rolled here, only in a command or as time passes.")
	}
	total, err = roller.Roll(roll)
	return total, false, err
}

// checkLeftOver reports typed rolls that the rules never called for.
func (t *Turn) checkLeftOver() error {
	if len(t.typed) <= t.rolls {
		return nil
	}
	return Invalid("--dice gives %s, but the rules called for %d. Leave out what is not rolled: %s. With --ask, each roll is asked for only if it falls due.",
		Count{len(t.typed), "roll"}, t.rolls, List(t.typed[t.rolls:], "and"))
}

// Draw picks one of n wordings, such as a row of a table of suggestions. It is
// not a roll: it never takes typed dice, and must not decide any state.
func (t *Turn) Draw(n int) int {
	if !t.Explaining() || t.table.Draw == nil {
		return 0
	}
	pick := t.table.Draw(n)
	t.result.Draws = append(t.result.Draws, pick)
	return pick
}
