package engine

import (
	"encoding"
	"encoding/binary"
	"fmt"
	"reflect"
	"sync"
	"unsafe"
)

// A codec copies values of one type, and writes the keys by which equal states
// are merged. Deriving both from the type means that no rule set can forget a field.
type codec struct {
	size uintptr
	// parts lists what a value holds, with its structs and arrays laid flat. Odds
	// write a key for every outcome, and reading by offset is several times as
	// fast as reflection.
	parts []part
	// sharing is the path of field numbers to each slice or pointer that a shallow
	// copy would share. In an array, the number is the index.
	sharing []shared
}

type part struct {
	kind   partKind
	offset uintptr
	// item is the codec of what a slice holds or a pointer points to.
	item *codec
	// marshaler is the type of a value that writes itself as text.
	marshaler reflect.Type
}

type shared struct {
	path []int
	item *codec
}

type partKind uint8

const (
	oneByte partKind = iota
	twoBytes
	fourBytes
	eightBytes
	textPart
	marshalerPart
	slicePart
	pointerPart
)

// AppendKey appends bytes that are equal for two worlds exactly when they differ
// at most in their clocks and tallies.
func (w *World) AppendKey(key []byte) []byte {
	for i := range w.Options {
		switch value := &w.Options[i].Values[0]; w.Options[i].Param.Kind {
		case KindInt, KindSwitch, KindChoice:
			key = appendNumber(key, uint64(value.Number))
		default:
			key = appendText(key, value.Word)
		}
	}
	if w.Shared != nil {
		key = appendStateKey(key, w.Shared)
	}
	for _, sheet := range w.Casters {
		key = appendStateKey(key, sheet)
	}
	return key
}

func appendStateKey(key []byte, pointer any) []byte {
	v := reflect.ValueOf(pointer)
	return mustCodec(v.Type()).appendKey(key, v.UnsafePointer())
}

// appendKey reads a value of the codec's own type.
func (c *codec) appendKey(key []byte, value unsafe.Pointer) []byte {
	for i := range c.parts {
		p := &c.parts[i]
		switch at := unsafe.Add(value, p.offset); p.kind {
		case oneByte:
			key = append(key, *(*uint8)(at))
		case twoBytes:
			key = appendNumber(key, uint64(*(*uint16)(at)))
		case fourBytes:
			key = appendNumber(key, uint64(*(*uint32)(at)))
		case eightBytes:
			key = appendNumber(key, *(*uint64)(at))
		case textPart:
			key = appendText(key, *(*string)(at))
		case marshalerPart:
			text, _ := reflect.NewAt(p.marshaler, at).Interface().(encoding.TextMarshaler).MarshalText() // saving would report a failure
			key = append(appendNumber(key, uint64(len(text))), text...)
		case slicePart:
			header := *(*[]struct{})(at) // every slice has the same header
			key = appendNumber(key, uint64(len(header)))
			for j := range header {
				key = p.item.appendKey(key, unsafe.Add(unsafe.Pointer(unsafe.SliceData(header)), uintptr(j)*p.item.size))
			}
		case pointerPart:
			if target := *(*unsafe.Pointer)(at); target != nil {
				key = p.item.appendKey(append(key, 1), target)
			} else {
				key = append(key, 0)
			}
		}
	}
	return key
}

// appendNumber writes numbers near zero, of either sign, in one byte.
func appendNumber(key []byte, n uint64) []byte {
	const bias = 32
	return binary.AppendUvarint(key, n+bias)
}

func appendText(key []byte, text string) []byte {
	return append(appendNumber(key, uint64(len(text))), text...)
}

var codecs sync.Map // of a pointer's reflect.Type to the *codec of what it points to

// mustCodec returns the codec for a pointer to a type that Define has checked.
func mustCodec(pointer reflect.Type) *codec {
	if c, ok := codecs.Load(pointer); ok {
		return c.(*codec)
	}
	c, err := codecOf(pointer.Elem())
	if err != nil {
		panic(err)
	}
	codecs.Store(pointer, c)
	return c
}

func codecOf(t reflect.Type) (*codec, error) {
	c := &codec{size: t.Size()}
	return c, c.add(t, 0, nil)
}

// add lays out a value that lies at that offset and path.
func (c *codec) add(t reflect.Type, offset uintptr, path []int) (err error) {
	p := part{offset: offset}
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[Name]():
		p.kind, p.offset = textPart, offset+unsafe.Offsetof(Name{}.text)
	case kind >= reflect.Bool && kind <= reflect.Uint64:
		p.kind = [...]partKind{1: oneByte, 2: twoBytes, 4: fourBytes, 8: eightBytes}[t.Size()]
	case kind == reflect.String:
		p.kind = textPart
	case kind == reflect.Struct && t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		p.kind, p.marshaler = marshalerPart, t
	case kind == reflect.Struct:
		return c.addFields(t, offset, path)
	case kind == reflect.Array:
		for i := 0; i < t.Len() && err == nil; i++ {
			err = c.add(t.Elem(), offset+uintptr(i)*t.Elem().Size(), append(path[:len(path):len(path)], i))
		}
		return err
	case kind == reflect.Slice, kind == reflect.Pointer:
		if p.kind = slicePart; kind == reflect.Pointer {
			p.kind = pointerPart
		}
		p.item, err = codecOf(t.Elem())
		c.sharing = append(c.sharing, shared{path, p.item})
	default:
		return fmt.Errorf("state cannot hold a %s", t)
	}
	c.parts = append(c.parts, p)
	return err
}

func (c *codec) addFields(t reflect.Type, offset uintptr, path []int) error {
	for i := range t.NumField() {
		field := t.Field(i)
		if !field.IsExported() && !field.Anonymous {
			return fmt.Errorf("%s.%s is not exported, so it would not be saved", t, field.Name)
		}
		if err := c.add(field.Type, offset+field.Offset, append(path[:len(path):len(path)], i)); err != nil {
			return fmt.Errorf("%s.%s: %w", t, field.Name, err)
		}
	}
	return nil
}
