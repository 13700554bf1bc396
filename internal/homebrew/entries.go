package homebrew

import (
	"fmt"

	"go.starlark.net/starlark"
)

// entryMark begins the name in caster.NAME where the file goes on to use just one
// entry: with [key], .get or in. See rewrite.
const entryMark = "$"

// entries stands for a dict on the sheet while a [memo] is recorded, so that the
// rule depends on the entries that it reads and not on the whole. For anything
// beyond plain keys and values, it hands over to the real dict.
type entries struct {
	opaque
	caster *caster
	slot   int
}

type entryWrite struct {
	slot       int
	key, value starlark.Value
}

// entriesOf returns a slot that is about to be used for one entry.
func (c *caster) entriesOf(slot int) starlark.Value {
	if c.run.trace.on && c.values[slot] == nil {
		if tag := c.run.note(func(r *run) string { return r.actor.was.slot(slot)[:1] }); tag[0] == tagDict {
			return &entries{caster: c, slot: slot}
		}
	}
	return c.get(slot)
}

func (e *entries) Type() string   { return "dict" }
func (e *entries) String() string { return e.caster.get(e.slot).String() }

func (e *entries) whole() (*starlark.Dict, error) {
	v := e.caster.get(e.slot)
	if dict, ok := v.(*starlark.Dict); ok {
		return dict, nil
	}
	return nil, fmt.Errorf("got %s, want dict", v.Type())
}

// packedKey returns a key as the sheet holds it, if the entry can stand alone.
func (e *entries) packedKey(key starlark.Value) (string, bool) {
	if e.caster.values[e.slot] != nil || key.Type() != "string" && key.Type() != "int" {
		return "", false
	}
	packed, err := appendValue(nil, key, 0)
	return string(packed), err == nil
}

func (e *entries) Get(key starlark.Value) (_ starlark.Value, found bool, _ error) {
	if packedKey, alone := e.packedKey(key); alone {
		var written starlark.Value
		for _, w := range e.caster.entries {
			if w.slot == e.slot && compareKeys(w.key, key) == 0 {
				written = w.value
			}
		}
		if written != nil {
			return written, true, nil
		}
		slot := e.slot
		packed := e.caster.run.note(func(r *run) string { return findEntry(r.actor.was.slot(slot), packedKey) })
		if packed == "" {
			return starlark.None, false, nil
		}
		if v, _ := readValue(packed, nil); isScalar(v) {
			return v, true, nil
		}
	}
	dict, err := e.whole()
	if err != nil {
		return nil, false, err
	}
	return dict.Get(key)
}

func (e *entries) SetKey(key, value starlark.Value) error {
	if _, alone := e.packedKey(key); alone && isScalar(value) {
		e.caster.entries = append(e.caster.entries, entryWrite{e.slot, key, value})
		return nil
	}
	dict, err := e.whole()
	if err != nil {
		return err
	}
	return dict.SetKey(key, value)
}

func (e *entries) AttrNames() []string { return []string{"get"} }

// Attr is only ever asked for get.
func (e *entries) Attr(name string) (starlark.Value, error) {
	return builtin(name, func(_ *run, a arguments) (starlark.Value, error) {
		var key, fallback starlark.Value = nil, starlark.None
		if err := starlark.UnpackPositionalArgs(name, a.positional, a.named, 1, &key, &fallback); err != nil {
			return nil, err
		}
		v, found, err := e.Get(key)
		if !found {
			v = fallback
		}
		return v, err
	}), nil
}

// findEntry returns the value for a key in a packed dict, still packed, or else nothing.
func findEntry(dict, key string) string {
	count, rest := readCount(dict[1:])
	for range count {
		value := skipValue(rest)
		found := rest[:len(rest)-len(value)] == key
		if rest = skipValue(value); found {
			return value[:len(value)-len(rest)]
		}
	}
	return ""
}

func skipValue(from string) (rest string) {
	if from[0] < tagNumber {
		return from[1:]
	}
	n, rest := readCount(from[1:])
	switch from[0] {
	case tagNumber:
		return rest
	case tagText:
		return rest[n:]
	case tagDict:
		n *= 2
	}
	for range n {
		rest = skipValue(rest)
	}
	return rest
}
