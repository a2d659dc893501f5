// Package invoke calls a function of any signature, over and over with the same
// arguments, without allocating.
//
// Package reflect allocates the results of every call, and a run condition or a
// system that returns an error has one each frame. But a system's parameters are
// all made of pointers, and Go passes those in registers whatever structs they are
// wrapped in. So one signature can stand in for them all. Where that is not
// certain, reflect makes the call.
package invoke

import (
	"reflect"
	"runtime"
	"unsafe"
)

// The calling convention is in the Go source, at cmd/compile/abi-internal.md.
const (
	knownConvention = runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64"
	// registers is the number for arguments on amd64, which has fewer.
	registers = 9
)

// spillRoom is stack that the caller sets aside, where the function may store its arguments.
type spillRoom [3 * registers]uintptr

// Nothing is the result of a function that has none.
type Nothing struct{}

// Bind returns a call of function with the arguments. R must be laid out as its result is.
func Bind[R Nothing | bool | Failure](function reflect.Value, arguments []reflect.Value) func() R {
	p, ok := inRegisters(arguments)
	if !ok {
		return func() R { return Reflect[R](function, arguments) }
	}
	direct := as[func(_, _, _, _, _, _, _, _, _ unsafe.Pointer, _ spillRoom) R](function)
	return func() R { return direct(p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], spillRoom{}) }
}

// A Failure is the result of a function that returns an error.
type Failure struct{ Err error }

// Reflect makes one call through package reflect.
func Reflect[R Nothing | bool | Failure](function reflect.Value, arguments []reflect.Value) (result R) {
	if results := function.Call(arguments); len(results) > 0 {
		return as[R](results[0])
	}
	return result
}

// as reads v as a T.
func as[T any](v reflect.Value) T {
	cell := reflect.New(v.Type())
	cell.Elem().Set(v)
	return *(*T)(cell.UnsafePointer())
}

// inRegisters returns the pointers that the arguments are made of, if that is all
// they are and there are few enough.
func inRegisters(arguments []reflect.Value) (pointers [registers]unsafe.Pointer, ok bool) {
	used, size := 0, uintptr(0)
	var take func(reflect.Value) bool
	take = func(v reflect.Value) bool {
		if v.Kind() == reflect.Pointer && used < registers {
			pointers[used] = v.UnsafePointer()
			used++
			return true
		}
		plain := v.Kind() == reflect.Struct
		for i := 0; plain && i < v.NumField(); i++ {
			plain = take(v.Field(i))
		}
		return plain
	}
	for _, argument := range arguments {
		if size += argument.Type().Size(); !take(argument) {
			return pointers, false
		}
	}
	return pointers, knownConvention && size <= unsafe.Sizeof(spillRoom{})
}
