package invoke

import (
	"io"
	"reflect"
	"runtime"
	"testing"
)

type (
	one    struct{ p *int }
	padded struct {
		one
		_ struct{}
	}
	two   struct{ p, q *int }
	mixed struct {
		p *int
		f float64
	}
)

// deep makes the stack grow and move, which is when arguments are spilled and scanned.
func deep(n int) int {
	if n == 0 {
		runtime.GC()
		return 0
	}
	return deep(n-1) + 1
}

func TestArgumentsOfEveryShapeAndNumberArrive(t *testing.T) {
	shapes := []any{new(1), one{new(2)}, padded{one: one{new(3)}}, two{new(4), new(5)}, struct{}{}, mixed{new(6), 7}}
	for _, shape := range shapes {
		for count := range 12 {
			var types []reflect.Type
			var arguments []reflect.Value
			for i := range count {
				arguments = append(arguments, reflect.ValueOf([]any{shape, new(i)}[i%2]))
				types = append(types, arguments[i].Type())
			}
			signature := reflect.FuncOf(types, []reflect.Type{reflect.TypeFor[bool]()}, false)
			function := reflect.MakeFunc(signature, func(got []reflect.Value) []reflect.Value {
				for i := range got {
					if !got[i].Equal(arguments[i]) {
						t.Errorf("argument %d of %v is %v", i, signature, got[i])
					}
				}
				return []reflect.Value{reflect.ValueOf(count%2 == 0)}
			})
			if Bind[bool](function, arguments)() != (count%2 == 0) {
				t.Errorf("the result of %v is wrong", signature)
			}
		}
	}
}

func TestArgumentsSurviveAMovingStack(t *testing.T) {
	var arguments []reflect.Value
	for i := range registers {
		arguments = append(arguments, reflect.ValueOf(padded{one: one{new(1 << i)}}))
	}
	call := Bind[Failure](reflect.ValueOf(func(a, b, c, d, e, f, g, h, i padded) error {
		if sum := deep(10_000) + *a.p + *b.p + *c.p + *d.p + *e.p + *f.p + *g.p + *h.p + *i.p; sum != 10_511 {
			t.Error("the sum is", sum)
		}
		return io.EOF
	}), arguments)
	result := make(chan Failure)
	go func() { result <- call() }()
	if got := <-result; got != (Failure{io.EOF}) {
		t.Error("the result is", got)
	}
}
