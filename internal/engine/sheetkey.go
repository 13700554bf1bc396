package engine

import (
	"reflect"
	"unsafe"
)

// listKey is the key of a list in a sheet, as it last was. Neighbouring outcomes
// seldom differ in a list, and comparing its memory is quicker than reading it.
type listKey struct {
	// items is a real copy, so that no text in it is freed and its address reused.
	items reflect.Value
	key   []byte
}

// AppendSheetKey appends one caster's part of [World.AppendKey].
func (s *Stepper) AppendSheetKey(key []byte, sheet Sheet) []byte {
	v := reflect.ValueOf(sheet)
	if s.keyCodec == nil || s.keyCodec.pointer != v.Type() {
		s.keyCodec = mustCodec(v.Type())
		s.lists = make([]listKey, len(s.keyCodec.references))
	}
	value := v.UnsafePointer()
	key = s.keyCodec.appendFlat(key, value, 1)
	for i := range s.lists {
		r, last := &s.keyCodec.references[i], &s.lists[i]
		items, count := r.items(value)
		if count < 2 || r.item.references != nil {
			key = r.appendKey(key, value)
			continue
		}
		if !last.items.IsValid() || last.items.Len() != count {
			last.items, last.key = reflect.MakeSlice(r.in(v.Elem()).Type(), count, count), nil
		}
		if size := count * int(r.item.size); last.key == nil || memory(items, size) != memory(last.items.UnsafePointer(), size) {
			reflect.Copy(last.items, r.in(v.Elem()))
			last.key = r.appendKey(last.key[:0], value)
		}
		key = append(key, last.key...)
	}
	return key
}

func memory(at unsafe.Pointer, size int) string { return unsafe.String((*byte)(at), size) }
