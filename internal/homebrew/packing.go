package homebrew

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"unicode/utf8"

	"go.starlark.net/starlark"
)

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

func readCount(from string) (uint64, string) {
	if from[0] < 0x80 {
		return uint64(from[0]), from[1:]
	}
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
		return append(binary.AppendUvarint(append(to, tagText), uint64(len(v))), v...), nil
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
	keys := dict.Keys()
	for _, key := range keys {
		switch key.(type) {
		case starlark.String, starlark.Int:
		default:
			return nil, fmt.Errorf("got %s, but on a sheet a dict's keys are whole numbers or text", key.Type())
		}
	}
	slices.SortFunc(keys, compareKeys)
	to = binary.AppendUvarint(append(to, tagDict), uint64(len(keys)))
	for i := 0; i < len(keys) && err == nil; i++ {
		value, _, _ := dict.Get(keys[i])
		if to, err = appendValue(to, keys[i], depth+1); err == nil {
			to, err = appendValue(to, value, depth+1)
		}
	}
	return to, err
}

func compareKeys(a, b starlark.Value) int {
	x, aIsText := a.(starlark.String)
	y, bIsText := b.(starlark.String)
	switch {
	case aIsText && bIsText:
		return cmp.Compare(x, y)
	case aIsText:
		return 1
	case bIsText:
		return -1
	}
	return cmp.Compare(whole(a), whole(b))
}

// readValue unpacks what appendValue wrote, as a new value that a rule may change.
func readValue(from string, spare *spareDicts) (_ starlark.Value, rest string) {
	tag, rest := from[0], from[1:]
	switch tag {
	case tagNone:
		return starlark.None, rest
	case tagFalse, tagTrue:
		return starlark.Bool(tag == tagTrue), rest
	}
	n, rest := readCount(rest)
	switch tag {
	case tagNumber:
		return starlark.MakeInt64(int64(n>>1) ^ -int64(n&1)), rest
	case tagText:
		return starlark.String(rest[:n]), rest[n:]
	case tagList:
		items := make([]starlark.Value, n)
		for i := range items {
			items[i], rest = readValue(rest, spare)
		}
		return starlark.NewList(items), rest
	}
	dict := spare.take()
	for range n {
		var key, value starlark.Value
		key, rest = readValue(rest, spare)
		value, rest = readValue(rest, spare)
		_ = dict.SetKey(key, value) // an empty dict takes any number or text
	}
	return dict, rest
}

// spareDicts lends dicts for the length of a run: a new one costs half a
// kilobyte, and odds unpack several for every outcome. If nil, it makes new ones.
type spareDicts struct {
	all  []*starlark.Dict
	lent int
}

func (s *spareDicts) take() *starlark.Dict {
	if s == nil {
		return new(starlark.Dict)
	}
	if s.lent == len(s.all) {
		s.all = append(s.all, new(starlark.Dict))
	}
	s.lent++
	return s.all[s.lent-1]
}

func (s *spareDicts) recall() {
	for _, dict := range s.all[:s.lent] {
		_ = dict.Clear() // nothing freezes these, and no loop outlives a run
	}
	s.lent = 0
}
