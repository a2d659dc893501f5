package value

import (
	"reflect"
	"unsafe"
)

// Defaults lists the fields of one type whose default is not zero.
type Defaults []fieldDefault

type fieldDefault struct {
	field
	value unsafe.Pointer
}

// Defaults takes the value at p as the type's defaults. That value must not change afterwards.
func (s *Shape) Defaults(p unsafe.Pointer) (defaults Defaults) {
	fields := s.fields
	if s.kind != reflect.Struct {
		fields = []field{{shape: s}}
	}
	for _, f := range fields {
		if value := unsafe.Add(p, f.offset); !f.shape.isZero(value) {
			defaults = append(defaults, fieldDefault{f, value})
		}
	}
	return defaults
}

// Fill gives each field at p that is zero its default.
func (d Defaults) Fill(p unsafe.Pointer) {
	for _, f := range d {
		if at := unsafe.Add(p, f.offset); f.shape.isZero(at) {
			f.shape.Copy(at, f.value)
		}
	}
}

func (s *Shape) isZero(p unsafe.Pointer) bool {
	for _, part := range s.plain {
		if !allZero(part.of(p)) {
			return false
		}
	}
	for _, part := range s.indirect {
		at := unsafe.Add(p, part.offset)
		if part.shape.kind == reflect.String && *(*string)(at) != "" || part.shape.Deep && *(*unsafe.Pointer)(at) != nil {
			return false
		}
	}
	return true
}

func allZero(data []byte) bool {
	for len(data) >= 8 && [8]byte(data) == [8]byte{} {
		data = data[8:]
	}
	for _, b := range data {
		if b != 0 {
			return false
		}
	}
	return true
}
