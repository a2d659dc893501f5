package value

import (
	"reflect"
	"strings"
	"testing"
)

func TestTypesThatCannotBeCopiedAreRefusedByField(t *testing.T) {
	type (
		pointer  struct{ Inner struct{ Next *int } }
		function struct{ Steps []struct{ Do func() } }
		key      struct{ Seen map[any]bool }
		channel  struct{ queue [2]chan int } //nolint:unused // it is there to be refused
		twins    struct{ HP, Hp int }
	)
	for want, goType := range map[string]reflect.Type{
		"pointer.Inner.Next is a *int":   reflect.TypeFor[pointer](),
		"function.Steps[…].Do is a func": reflect.TypeFor[function](),
		"key.Seen's key is a interface":  reflect.TypeFor[key](),
		"channel.queue[…] is a chan":     reflect.TypeFor[channel](),
		`would call "hp"`:                reflect.TypeFor[twins](),
	} {
		if _, err := ShapeOf(goType); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: %v", goType, err)
		}
	}
}

func TestLowerCamel(t *testing.T) {
	for name, want := range map[string]string{"X": "x", "FlipX": "flipX", "HP": "hp", "URLPath": "urlPath", "Élan": "élan", "low": "low"} {
		if got := lowerCamel(name); got != want {
			t.Errorf("%s becomes %s", name, got)
		}
	}
}
