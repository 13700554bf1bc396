package odds

import (
	"cmp"
	"math"
	"math/big"
	"slices"
)

// maxExamples keeps rules quick to find.
const maxExamples = 2_000

// brevity is how long a policy may be.
type brevity struct{ rules, bounds int }

var brevities = []brevity{{3, 1}, {4, 2}, {6, 2}, {6, 3}}

const (
	atLeast = "at least"
	atMost  = "at most"
)

// teacher boils best play down to a short list of rules. It learns from the
// positions that best play can reach, and cares most for the likely ones.
type teacher struct {
	*search
	clues []clue
	most  brevity
	rules []rule
}

type rule struct {
	choice int
	bounds []bound
}

type bound struct {
	clue  int
	sign  string
	value float64
}

func (b bound) admits(value float64) bool {
	return b.sign == atLeast && value >= b.value || b.sign == atMost && value <= b.value
}

// example is a position in which there is something to choose.
type example struct {
	*position
	step   int
	weight float64
	clues  []float64
}

// explain gives best play its policy: the shortest that is as good or, failing
// that, the shortest that gives up less than a twentieth of what play can gain.
func (s *search) explain(best *Best) error {
	t := &teacher{search: s, clues: s.clues()}
	examples := t.examples()
	enough := new(big.Rat).Sub(best.Value, best.Choices[s.stopping()].Value)
	enough.Sub(best.Value, enough.Quo(enough, big.NewRat(20, 1)))
	for _, t.most = range brevities {
		t.teach(slices.Clone(examples))
		value, err := s.worth(s.score(), t.choose)
		if err != nil {
			return err
		}
		perfect := value.Cmp(best.Value) == 0
		if perfect || best.Policy == nil || best.PolicyValue.Cmp(enough) < 0 && value.Cmp(best.PolicyValue) > 0 {
			best.Policy, best.PolicyValue = t.words(), value
		}
		if perfect {
			break
		}
	}
	return nil
}

func (t *teacher) allows(p *position, choice int) bool {
	return choice == t.stopping() || p.moves[choice] != nil
}

func (t *teacher) isBest(p *position, choice int) bool {
	return slices.Contains(p.best, choice) || choice == t.stopping() && len(p.best) == 0
}

func (t *teacher) examples() (examples []example) {
	reached := []float64{1}
	for step := range len(t.layers) - 1 {
		next := make([]float64, len(t.layers[step+1].positions))
		for i, weight := range reached {
			p := &t.layers[step].positions[i]
			if weight > 0 && slices.ContainsFunc(p.moves, func(moves []move) bool { return moves != nil }) {
				examples = append(examples, example{position: p, step: step, weight: weight})
			}
			for _, c := range p.best {
				for _, m := range p.moves[c] {
					next[m.to] += weight * t.fractions.approximate(m.chance) / float64(len(p.best))
				}
			}
		}
		reached = next
	}
	slices.SortStableFunc(examples, func(a, b example) int { return cmp.Compare(b.weight, a.weight) })
	examples = examples[:min(len(examples), maxExamples)]
	for i := range examples {
		for _, c := range t.clues {
			examples[i].clues = append(examples[i].clues, c.read(examples[i].step, examples[i].position))
		}
	}
	return examples
}

// teach adds the rule that is most surely right, sets aside what it covers, and goes on.
func (t *teacher) teach(left []example) {
	t.rules = nil
	for len(t.rules) < t.most.rules && slices.ContainsFunc(left, func(e example) bool { return len(e.best) > 0 }) {
		var top rule
		var topRight, topWrong float64
		for choice := range t.stopping() + 1 {
			r, right, wrong := t.grow(choice, left, len(t.rules) == t.most.rules-1)
			if right > 0 && (topRight == 0 || cmp.Or(cmp.Compare(topWrong/topRight, wrong/right), cmp.Compare(right, topRight)) > 0) {
				top, topRight, topWrong = r, right, wrong
			}
		}
		t.rules = append(t.rules, top)
		left = slices.DeleteFunc(left, func(e example) bool { return t.covers(top, e) })
	}
	for len(t.rules) > 0 && t.rules[len(t.rules)-1].choice == t.stopping() {
		t.rules = t.rules[:len(t.rules)-1]
	}
	t.rules = append(t.rules, rule{choice: t.stopping()})
}

func (t *teacher) covers(r rule, e example) bool {
	return t.allows(e.position, r.choice) && !slices.ContainsFunc(r.bounds, func(b bound) bool { return !b.admits(e.clues[b.clue]) })
}

// grow narrows a rule for one choice until it is never wrong, or long enough.
// It returns the weight of the examples that it gets right and wrong.
func (t *teacher) grow(choice int, examples []example, last bool) (r rule, right, wrong float64) {
	r.choice = choice
	if last && choice == t.stopping() { // stopping follows the last rule anyway
		return r, 0, 0
	}
	for {
		examples = slices.DeleteFunc(slices.Clone(examples), func(e example) bool { return !t.covers(r, e) })
		right, wrong = 0, 0
		for _, e := range examples {
			if t.isBest(e.position, choice) {
				right += e.weight
			} else {
				wrong += e.weight
			}
		}
		if wrong == 0 || right == 0 || len(r.bounds) == t.most.bounds {
			return r, right, wrong
		}
		b, ok := t.bestBound(choice, examples, right/(right+wrong))
		if !ok {
			return r, right, wrong
		}
		r.bounds = slices.DeleteFunc(r.bounds, func(old bound) bool { return old.clue == b.clue && old.sign == b.sign })
		r.bounds = append(r.bounds, b)
	}
}

// bestBound picks by Quinlan's FOIL gain: the weight kept right, times how much surer the rule becomes.
func (t *teacher) bestBound(choice int, examples []example, sureness float64) (best bound, found bool) {
	const noise = 1e-9
	topGain := 0.0
	for c := range t.clues {
		slices.SortStableFunc(examples, func(a, b example) int { return cmp.Compare(a.clues[c], b.clues[c]) })
		for _, sign := range []string{atMost, atLeast} {
			var right, all float64
			for i, e := range examples[:len(examples)-1] {
				if all += e.weight; t.isBest(e.position, choice) {
					right += e.weight
				}
				gain := right * math.Log(right/all/sureness)
				if e.clues[c] != examples[i+1].clues[c] && right > 0 && gain > topGain*(1+noise) {
					best, topGain, found = bound{c, sign, e.clues[c]}, gain, true
				}
			}
			slices.Reverse(examples)
		}
	}
	return best, found
}

// choose follows the rules.
func (t *teacher) choose(step int, p *position) int {
	for _, r := range t.rules {
		if t.allows(p, r.choice) && !slices.ContainsFunc(r.bounds, func(b bound) bool { return !b.admits(t.clues[b.clue].read(step, p)) }) {
			return r.choice
		}
	}
	return t.stopping()
}

func (t *teacher) words() []Rule {
	words := make([]Rule, len(t.rules))
	for i, r := range t.rules {
		if words[i].Do = Stop; r.choice != t.stopping() {
			words[i].Do = t.choices[r.choice].text()
		}
		for _, b := range r.bounds {
			words[i].When = append(words[i].When, t.clues[b.clue].say(b.sign, b.value, r.choice))
		}
	}
	return words
}
