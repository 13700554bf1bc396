package homebrew

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"unicode/utf8"

	"go.starlark.net/starlark"
)

// A state is every slot's value, packed so that equal values are equal bytes
// however a rule arrived at them. It is immutable, and all that odds hold of a caster.
type state struct {
	book *book
	// packed is each slot in turn: a length, then a value.
	packed string
}

// MarshalText is the engine's key for the state. Saving uses the sheet's MarshalJSON.
func (s state) MarshalText() ([]byte, error) { return []byte(s.packed), nil }

// The tags that begin a packed value.
const (
	tagNone byte = iota
	tagFalse
	tagTrue
	tagNumber
	tagText
	tagList
	tagDict
)

var errTooBig = fmt.Errorf("the sheet is past the limit of %d KiB. Keep only what the rules need: the journal has the history", MaxSheetSize>>10)

func (b *book) startingState() (state, error) {
	var packed []byte
	for _, s := range b.slots {
		packed = appendSized(packed, s.start)
	}
	if len(packed) > MaxSheetSize {
		return state{}, errTooBig
	}
	return state{b, string(packed)}, nil
}

func (s state) get(slot int) starlark.Value {
	var field string
	for rest := s.packed; slot >= 0; slot-- {
		field, rest = readSized(rest)
	}
	v, _ := readValue(field)
	return v
}

// with returns the state with each value that is not nil put in its slot.
func (s state) with(values []starlark.Value) (_ state, err error) {
	packed, scratch := make([]byte, 0, 256), make([]byte, 0, 128)
	rest := s.packed
	for i, v := range values {
		var old string
		if old, rest = readSized(rest); v == nil {
			packed = appendSized(packed, old)
			continue
		}
		if scratch, err = appendValue(scratch[:0], v, 0); err != nil {
			return s, fmt.Errorf("caster.%s cannot be kept: %w", s.book.slots[i].name, err)
		}
		packed = appendSized(packed, scratch)
	}
	if len(packed) > MaxSheetSize {
		return s, errTooBig
	}
	if string(packed) != s.packed {
		s.packed = string(packed)
	}
	return s, nil
}

func appendSized[T string | []byte](to []byte, data T) []byte {
	return append(binary.AppendUvarint(to, uint64(len(data))), data...)
}

func readSized(from string) (data, rest string) {
	size, from := readCount(from)
	return from[:size], from[size:]
}

func readCount(from string) (uint64, string) {
	n, used := binary.Uvarint([]byte(from[:min(len(from), binary.MaxVarintLen64)]))
	return n, from[used:]
}

func storedNumber(v starlark.Value) (int64, error) {
	switch v := v.(type) {
	case starlark.Int:
		if n, ok := v.Int64(); ok && n <= MaxStored && n >= -MaxStored {
			return n, nil
		}
		return 0, fmt.Errorf("the number is past the limit of %d either way", int64(MaxStored))
	case starlark.Float:
		return 0, fmt.Errorf("got %s, want a whole number. Divide with //, which rounds down", v)
	}
	return 0, fmt.Errorf("got %s, want a whole number", brief(v))
}

func appendValue(to []byte, v starlark.Value, depth int) (_ []byte, err error) {
	switch {
	case len(to) > MaxSheetSize:
		return nil, errTooBig
	case depth > MaxNesting:
		return nil, fmt.Errorf("lists and dicts are nested past the limit of %d", MaxNesting)
	}
	switch v := v.(type) {
	case starlark.NoneType:
		return append(to, tagNone), nil
	case starlark.Bool:
		if v {
			return append(to, tagTrue), nil
		}
		return append(to, tagFalse), nil
	case starlark.Int, starlark.Float:
		n, err := storedNumber(v)
		return binary.AppendVarint(append(to, tagNumber), n), err
	case starlark.String:
		if len(v) > MaxSheetSize {
			return nil, errTooBig
		}
		if !utf8.ValidString(string(v)) {
			return nil, fmt.Errorf("the text %s has been cut in the middle of a letter", brief(v))
		}
		return appendSized(append(to, tagText), string(v)), nil
	case *starlark.List, starlark.Tuple:
		list := v.(starlark.Indexable)
		to = binary.AppendUvarint(append(to, tagList), uint64(list.Len()))
		for i := 0; i < list.Len() && err == nil; i++ {
			to, err = appendValue(to, list.Index(i), depth+1)
		}
		return to, err
	case *starlark.Dict:
		return appendDict(to, v, depth)
	}
	return nil, fmt.Errorf("got %s, but a sheet holds only whole numbers, text, True, False, None, lists and dicts", v.Type())
}

// appendDict sorts the keys, numbers first, so that the order of insertion is forgotten.
func appendDict(to []byte, dict *starlark.Dict, depth int) (_ []byte, err error) {
	type entry struct {
		isText     int
		number     int64
		text       starlark.String
		key, value starlark.Value
	}
	entries := make([]entry, 0, 8)
	for _, item := range dict.Items() {
		e := entry{key: item[0], value: item[1]}
		switch key := e.key.(type) {
		case starlark.String:
			e.isText, e.text = 1, key
		case starlark.Int:
			e.number, _ = key.Int64() // one too large is refused when it is appended
		default:
			return nil, fmt.Errorf("got %s, but on a sheet a dict's keys are whole numbers or text", key.Type())
		}
		entries = append(entries, e)
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(a.isText-b.isText, cmp.Compare(a.number, b.number), cmp.Compare(a.text, b.text))
	})
	to = binary.AppendUvarint(append(to, tagDict), uint64(len(entries)))
	for i := 0; i < len(entries) && err == nil; i++ {
		if to, err = appendValue(to, entries[i].key, depth+1); err == nil {
			to, err = appendValue(to, entries[i].value, depth+1)
		}
	}
	return to, err
}

// readValue unpacks what appendValue wrote, as a new value that a rule may change.
func readValue(from string) (_ starlark.Value, rest string) {
	tag, rest := from[0], from[1:]
	switch tag {
	case tagNone:
		return starlark.None, rest
	case tagFalse, tagTrue:
		return starlark.Bool(tag == tagTrue), rest
	case tagText:
		text, rest := readSized(rest)
		return starlark.String(text), rest
	}
	n, rest := readCount(rest)
	switch tag {
	case tagNumber:
		return starlark.MakeInt64(int64(n>>1) ^ -int64(n&1)), rest
	case tagList:
		items := make([]starlark.Value, n)
		for i := range items {
			items[i], rest = readValue(rest)
		}
		return starlark.NewList(items), rest
	}
	dict := starlark.NewDict(int(n))
	for range n {
		var key, value starlark.Value
		key, rest = readValue(rest)
		value, rest = readValue(rest)
		_ = dict.SetKey(key, value) // a new dict takes any number or text
	}
	return dict, rest
}
