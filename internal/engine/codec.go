package engine

import (
	"encoding"
	"encoding/binary"
	"fmt"
	"reflect"
	"sync"
)

// A codec copies values of one type, and writes the keys by which equal states
// are merged. Deriving both from the type means that no rule set can forget a field.
type codec struct {
	// unshare replaces what a shallow copy shares with its original. It is nil
	// for a type that shares nothing.
	unshare   func(v reflect.Value)
	appendKey func(key []byte, v reflect.Value) []byte
}

var codecs sync.Map // of reflect.Type to *codec

// clone returns a deep copy of what pointer points to.
func clone[T any](pointer T) T {
	from := reflect.ValueOf(pointer).Elem()
	to := reflect.New(from.Type())
	to.Elem().Set(from)
	if unshare := mustCodec(from.Type()).unshare; unshare != nil {
		unshare(to.Elem())
	}
	return to.Interface().(T)
}

func appendStateKey(key []byte, pointer any) []byte {
	v := reflect.ValueOf(pointer).Elem()
	return mustCodec(v.Type()).appendKey(key, v)
}

// AppendKey appends bytes that are equal for two worlds exactly when they differ
// at most in their clocks and tallies.
func (w *World) AppendKey(key []byte) []byte {
	for _, option := range w.Options {
		key = appendText(key, option.Values[0].Word)
	}
	if w.Shared != nil {
		key = appendStateKey(key, w.Shared)
	}
	for _, sheet := range w.Casters {
		key = appendStateKey(key, sheet)
	}
	return key
}

func appendText(key []byte, text string) []byte {
	return append(binary.AppendUvarint(key, uint64(len(text))), text...)
}

// mustCodec returns the codec of a type that Define has checked.
func mustCodec(t reflect.Type) *codec {
	c, err := codecOf(t)
	if err != nil {
		panic(err)
	}
	return c
}

func codecOf(t reflect.Type) (*codec, error) {
	if c, ok := codecs.Load(t); ok {
		return c.(*codec), nil
	}
	c, err := newCodec(t)
	if err == nil {
		codecs.Store(t, c)
	}
	return c, err
}

func newCodec(t reflect.Type) (*codec, error) {
	leaf := func(f func([]byte, reflect.Value) []byte) (*codec, error) { return &codec{appendKey: f}, nil }
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[Name]():
		return leaf(func(key []byte, v reflect.Value) []byte { return appendText(key, v.Field(0).String()) })
	case kind == reflect.Bool:
		return leaf(func(key []byte, v reflect.Value) []byte {
			if v.Bool() {
				return append(key, 1)
			}
			return append(key, 0)
		})
	case kind >= reflect.Int && kind <= reflect.Int64:
		return leaf(func(key []byte, v reflect.Value) []byte { return binary.AppendVarint(key, v.Int()) })
	case kind >= reflect.Uint && kind <= reflect.Uint64:
		return leaf(func(key []byte, v reflect.Value) []byte { return binary.AppendUvarint(key, v.Uint()) })
	case kind == reflect.String:
		return leaf(func(key []byte, v reflect.Value) []byte { return appendText(key, v.String()) })
	case kind == reflect.Struct && t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return leaf(func(key []byte, v reflect.Value) []byte {
			text, _ := v.Interface().(encoding.TextMarshaler).MarshalText() // saving would report a failure
			return appendText(key, string(text))
		})
	case kind == reflect.Struct:
		return structCodec(t)
	case kind == reflect.Slice, kind == reflect.Array:
		return listCodec(t)
	case kind == reflect.Pointer:
		return pointerCodec(t)
	}
	return nil, fmt.Errorf("state cannot hold a %s", t)
}

func structCodec(t reflect.Type) (*codec, error) {
	fields := make([]*codec, t.NumField())
	var sharing []int
	for i := range fields {
		field := t.Field(i)
		if !field.IsExported() && !field.Anonymous {
			return nil, fmt.Errorf("%s.%s is not exported, so it would not be saved", t, field.Name)
		}
		var err error
		if fields[i], err = codecOf(field.Type); err != nil {
			return nil, fmt.Errorf("%s.%s: %w", t, field.Name, err)
		}
		if fields[i].unshare != nil {
			sharing = append(sharing, i)
		}
	}
	c := &codec{appendKey: func(key []byte, v reflect.Value) []byte {
		for i, field := range fields {
			key = field.appendKey(key, v.Field(i))
		}
		return key
	}}
	if sharing != nil {
		c.unshare = func(v reflect.Value) {
			for _, i := range sharing {
				fields[i].unshare(v.Field(i))
			}
		}
	}
	return c, nil
}

func listCodec(t reflect.Type) (*codec, error) {
	item, err := codecOf(t.Elem())
	if err != nil {
		return nil, err
	}
	return &codec{
		unshare: func(v reflect.Value) {
			if t.Kind() == reflect.Slice && !v.IsNil() {
				v.Set(reflect.AppendSlice(reflect.MakeSlice(t, 0, v.Len()), v))
			}
			for i := 0; item.unshare != nil && i < v.Len(); i++ {
				item.unshare(v.Index(i))
			}
		},
		appendKey: func(key []byte, v reflect.Value) []byte {
			key = binary.AppendUvarint(key, uint64(v.Len()))
			for i := range v.Len() {
				key = item.appendKey(key, v.Index(i))
			}
			return key
		},
	}, nil
}

func pointerCodec(t reflect.Type) (*codec, error) {
	target, err := codecOf(t.Elem())
	if err != nil {
		return nil, err
	}
	return &codec{
		unshare: func(v reflect.Value) {
			if v.IsNil() {
				return
			}
			copied := reflect.New(t.Elem())
			copied.Elem().Set(v.Elem())
			if target.unshare != nil {
				target.unshare(copied.Elem())
			}
			v.Set(copied)
		},
		appendKey: func(key []byte, v reflect.Value) []byte {
			if v.IsNil() {
				return append(key, 0)
			}
			return target.appendKey(append(key, 1), v.Elem())
		},
	}, nil
}
