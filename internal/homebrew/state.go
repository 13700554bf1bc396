package homebrew

import (
	"encoding/binary"
	"fmt"

	"go.starlark.net/starlark"
)

// A state is every slot's value, packed so that equal values are equal bytes
// however a rule arrived at them. It is immutable, and all that odds hold of a caster.
type state struct {
	book *book
	// packed is the offset at which each slot ends, and then each slot's value.
	packed string
}

// MarshalText is the engine's key for the state. Saving uses the sheet's MarshalJSON.
func (s state) MarshalText() ([]byte, error) { return []byte(s.packed), nil }

var errTooBig = fmt.Errorf("the sheet is past the limit of %d KiB. Keep only what the rules need: the journal has the history", MaxSheetSize>>10)

// offsetSize is the width of an offset, which holds any up to MaxSheetSize.
const offsetSize = 2

func (b *book) startingState() (state, error) {
	packed := make([]byte, offsetSize*len(b.slots))
	for i, s := range b.slots {
		packed = endSlot(append(packed, s.start...), i)
	}
	if len(packed) > MaxSheetSize {
		return state{}, errTooBig
	}
	return state{b, string(packed)}, nil
}

func endSlot(packed []byte, slot int) []byte {
	binary.LittleEndian.PutUint16(packed[offsetSize*slot:], uint16(len(packed)))
	return packed
}

// slot returns one value, still packed.
func (s state) slot(i int) string {
	end := func(i int) int { return int(binary.LittleEndian.Uint16([]byte(s.packed[offsetSize*i:][:offsetSize]))) }
	if i == 0 {
		return s.packed[offsetSize*len(s.book.slots) : end(0)]
	}
	return s.packed[end(i-1):end(i)]
}

func (s state) get(slot int) starlark.Value {
	v, _ := readValue(s.slot(slot), nil)
	return v
}

// with returns the state with each value that is not nil put in its slot. It works in buffer.
func (s state) with(values []starlark.Value, buffer *[]byte) (_ state, err error) {
	packed := (*buffer)[:0]
	packed = append(packed, s.packed[:offsetSize*len(values)]...)
	for i, v := range values {
		if v == nil {
			packed = append(packed, s.slot(i)...)
		} else if packed, err = appendValue(packed, v, 0); err != nil {
			return s, fmt.Errorf("caster.%s cannot be kept: %w", s.book.slots[i].name, err)
		}
		packed = endSlot(packed, i)
	}
	if *buffer = packed; len(packed) > MaxSheetSize {
		return s, errTooBig
	}
	if string(packed) != s.packed {
		s.packed = string(packed)
	}
	return s, nil
}
