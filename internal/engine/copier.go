package engine

import (
	"reflect"
	"unsafe"
)

// clone returns a deep copy of what pointer points to.
func clone[T any](pointer T) T {
	var c copier
	return c.copy(pointer).(T)
}

// copier makes a deep copy, and can make the next one in the same memory. It
// writes only to memory that it made, whatever a rule has put in that memory's place.
type copier struct {
	original, made any
	codec          *codec
	// blocks is the slices and pointers of the copy, in the order made.
	blocks []block
	used   int
	// held means that somebody may still use the copy.
	held bool
}

// block is a slice, or what a pointer points to.
type block struct {
	to, from reflect.Value
	// reference is the slice or pointer itself, and home the field that holds it, if any.
	reference, home reflect.Value
}

func (b *block) fill() {
	if b.reference.Kind() == reflect.Slice {
		reflect.Copy(b.to, b.from)
	} else {
		b.to.Set(b.from)
	}
	if b.home.IsValid() {
		b.home.Set(b.reference)
	}
}

// copy returns a deep copy of what pointer points to, which must never change.
func (c *copier) copy(pointer any) any {
	switch {
	case c.held:
		c.blocks = c.blocks[:0]
	case pointer == c.original: // odds copy one sheet once for each outcome
		for i := range c.blocks[:c.used] {
			c.blocks[i].fill()
		}
		c.held = true
		return c.made
	}
	from := reflect.ValueOf(pointer)
	c.original, c.used, c.held = pointer, 0, true
	if c.codec == nil || c.codec.pointer != from.Type() {
		c.codec = mustCodec(from.Type())
	}
	c.duplicate(from, reflect.Value{}, c.codec)
	c.made = c.blocks[0].reference.Interface()
	return c.made
}

// duplicate copies a slice or a pointer, whose items have that codec, into its home.
func (c *copier) duplicate(from, home reflect.Value, item *codec) {
	b := block{reference: c.memoryLike(from), home: home, from: from}
	if b.to = b.reference; from.Kind() == reflect.Pointer {
		b.to, b.from = b.to.Elem(), from.Elem()
	}
	b.fill()
	if c.used == len(c.blocks) {
		c.blocks = append(c.blocks, b)
	}
	c.blocks[c.used] = b
	c.used++
	if from.Kind() == reflect.Pointer {
		c.unshare(b.to, b.from, item)
		return
	}
	for i := 0; item.references != nil && i < from.Len(); i++ {
		c.unshare(b.to.Index(i), from.Index(i), item)
	}
}

// unshare replaces what a shallow copy shares with its original.
func (c *copier) unshare(to, from reflect.Value, of *codec) {
	for i := range of.references {
		r := &of.references[i]
		if first, _ := r.items(unsafe.Pointer(from.UnsafeAddr())); first != nil {
			c.duplicate(r.in(from), r.in(to), r.item)
		}
	}
}

// in returns the reference's field in a value.
func (r *reference) in(v reflect.Value) reflect.Value {
	for _, i := range r.path {
		if v.Kind() == reflect.Array {
			v = v.Index(i)
		} else {
			v = v.Field(i)
		}
	}
	return v
}

// memoryLike returns a slice or pointer of the same type and length: the next old one, if it fits.
func (c *copier) memoryLike(v reflect.Value) reflect.Value {
	isSlice := v.Kind() == reflect.Slice
	if c.used < len(c.blocks) {
		if old := c.blocks[c.used].reference; old.Type() == v.Type() && (!isSlice || old.Len() == v.Len()) {
			return old
		}
	}
	if isSlice {
		return reflect.MakeSlice(v.Type(), v.Len(), v.Len())
	}
	return reflect.New(v.Type().Elem())
}
