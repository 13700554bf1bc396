package odds

import (
	"math/big"
	"math/bits"
)

// addProduct adds from × factor to the number in to, which must have room for the
// sum. A run of fixed-width cells that each have room is one such number, so a
// whole column of weights is multiplied in a single pass.
func addProduct(to, from, factor []big.Word) {
	for shift, word := range factor {
		addScaled(to[shift:], from[:min(len(from), len(to)-shift)], uint(word))
	}
}

func addScaled(to, from []big.Word, factor uint) {
	var carry uint
	head := to[:len(from)]
	for i, word := range from {
		high, low := bits.Mul(uint(word), factor)
		low, c := bits.Add(low, uint(head[i]), 0)
		high, _ = bits.Add(high, 0, c)
		low, c = bits.Add(low, carry, 0)
		carry, _ = bits.Add(high, 0, c)
		head[i] = big.Word(low)
	}
	for i := len(from); carry != 0; i++ {
		var sum uint
		sum, carry = bits.Add(uint(to[i]), carry, 0)
		to[i] = big.Word(sum)
	}
}

var one = []big.Word{1}

// lcm returns the least common multiple, which may be one of the arguments.
func lcm(a, b *big.Int) *big.Int {
	var quotient, rest big.Int
	if a.Cmp(b) < 0 {
		a, b = b, a
	}
	if quotient.QuoRem(a, b, &rest); rest.Sign() == 0 {
		return a
	}
	multiple := new(big.Int).GCD(nil, nil, b, &rest)
	return multiple.Mul(a, multiple.Quo(b, multiple))
}

// sum adds fractions without reducing them, which would cost more than all else.
type sum struct {
	numerator   big.Int
	denominator *big.Int
}

func (s *sum) add(numerator, denominator *big.Int) {
	switch {
	case numerator.Sign() == 0:
		return
	case s.denominator == nil:
		s.denominator = denominator
	case s.denominator.Cmp(denominator) != 0:
		common := lcm(s.denominator, denominator)
		var scale big.Int
		s.numerator.Mul(&s.numerator, scale.Quo(common, s.denominator))
		numerator = scale.Mul(numerator, scale.Quo(common, denominator))
		s.denominator = common
	}
	s.numerator.Add(&s.numerator, numerator)
}

func (s *sum) rat() *big.Rat {
	if s.denominator == nil {
		return new(big.Rat)
	}
	return new(big.Rat).SetFrac(&s.numerator, s.denominator)
}
