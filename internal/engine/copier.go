package engine

import (
	"reflect"
	"unsafe"
)

// clone returns a deep copy of what pointer points to.
func clone[T any](pointer T) T { return (*copier)(nil).copy(pointer).(T) }

// copier makes deep copies, and can make the next ones in the same memory.
// A nil copier always takes fresh memory.
type copier struct {
	// blocks is every slice and pointer that it made, in order. Only these are
	// reused, since a rule may have put anything in their place.
	blocks []reflect.Value
	used   int
	// free means that nobody holds the copies any longer.
	free bool
	// last saves looking a codec up, since all sheets are of one type.
	last *codec
}

func (c *copier) begin() {
	if !c.free {
		c.blocks = c.blocks[:0]
	}
	c.used, c.free = 0, false
}

func (c *copier) copy(pointer any) any {
	from := reflect.ValueOf(pointer)
	return c.duplicate(from, c.codecFor(from)).Interface()
}

func (c *copier) codecFor(pointer reflect.Value) *codec {
	if c == nil {
		return mustCodec(pointer.Type())
	}
	if c.last == nil || c.last.pointer != pointer.Type() {
		c.last = mustCodec(pointer.Type())
	}
	return c.last
}

// duplicate copies a slice or a pointer, whose items have that codec.
func (c *copier) duplicate(from reflect.Value, item *codec) reflect.Value {
	to := c.block(from)
	if from.Kind() == reflect.Pointer {
		target := to.Elem()
		target.Set(from.Elem())
		c.unshare(target, item)
		return to
	}
	reflect.Copy(to, from)
	for i := 0; item.references != nil && i < to.Len(); i++ {
		c.unshare(to.Index(i), item)
	}
	return to
}

// unshare replaces what a shallow copy shares with its original.
func (c *copier) unshare(v reflect.Value, of *codec) {
	for j := range of.references {
		s, held := &of.references[j], v
		if first, _ := s.items(unsafe.Pointer(v.UnsafeAddr())); first == nil {
			continue
		}
		for _, i := range s.path {
			if held.Kind() == reflect.Array {
				held = held.Index(i)
			} else {
				held = held.Field(i)
			}
		}
		held.Set(c.duplicate(held, s.item))
	}
}

// block returns memory of the same type and length as like.
func (c *copier) block(like reflect.Value) reflect.Value {
	if c == nil {
		return newBlock(like)
	}
	if c.used == len(c.blocks) {
		c.blocks = append(c.blocks, newBlock(like))
	} else if old := c.blocks[c.used]; old.Type() != like.Type() || like.Kind() == reflect.Slice && old.Len() != like.Len() {
		c.blocks[c.used] = newBlock(like)
	}
	c.used++
	return c.blocks[c.used-1]
}

func newBlock(like reflect.Value) reflect.Value {
	if like.Kind() == reflect.Slice {
		return reflect.MakeSlice(like.Type(), like.Len(), like.Len())
	}
	return reflect.New(like.Type().Elem())
}
