package value

import (
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
)

type (
	tree struct {
		Name string
		Kids []tree
	}
	point struct{ X, Y int8 }
	// sample has one of everything.
	sample struct {
		Flag    bool
		Ratio   float32
		Big     int64
		Huge    uint64
		Target  entity.Entity
		Pair    [2]string
		Tree    tree
		Grid    map[point][]float64
		Counts  map[string]int
		Hidden  bool `ecs:"enabled,inverted"`
		private []uint8
	}
)

func newSample() *sample {
	return &sample{
		Flag: true, Ratio: 0.1, Big: -1<<62 - 1, Huge: 1<<64 - 1, Target: entity.New(9, 1), Pair: [2]string{"a", "\x1b\u009b"},
		Tree:    tree{"root", []tree{{"leaf", []tree{{"bud", []tree{}}}}}},
		Grid:    map[point][]float64{{1, 2}: {3}, {-4, 5}: {6, 7}},
		Counts:  map[string]int{"x": 1, "y": 2, "z": 3},
		private: []uint8{1},
	}
}

func hashOf[T any](v *T) (h Hash) {
	MustShape[T]().Hash(&h, unsafe.Pointer(v), 1)
	return h
}

func TestEveryPartIsCopiedComparedAndHashed(t *testing.T) {
	shape := MustShape[sample]()
	for i, change := range []func(*sample){
		func(s *sample) { s.Flag = false },
		func(s *sample) { s.Huge-- },
		func(s *sample) { s.Pair[1] = "" },
		func(s *sample) { s.Tree.Kids[0].Kids[0].Name = "flower" },
		func(s *sample) { s.Tree.Kids = append(s.Tree.Kids, tree{}) },
		func(s *sample) { s.Grid[point{1, 2}][0]++ },
		func(s *sample) { s.Counts["x"], s.Counts["y"] = 2, 1 },
		func(s *sample) { delete(s.Counts, "z"); s.Counts["w"] = 3 },
		func(s *sample) { s.private[0]++ },
	} {
		original := newSample()
		clone := shape.Clone(unsafe.Pointer(original), 1)
		if !shape.Same(clone, unsafe.Pointer(original), 1) || hashOf((*sample)(clone)) != hashOf(original) {
			t.Fatal("a clone differs from its original")
		}
		change(original)
		if !reflect.DeepEqual((*sample)(clone), newSample()) {
			t.Errorf("change %d reached the clone", i)
		}
		if shape.Same(clone, unsafe.Pointer(original), 1) || hashOf((*sample)(clone)) == hashOf(original) {
			t.Errorf("change %d went unnoticed", i)
		}
	}
}

func TestHashIgnoresPaddingAndAddresses(t *testing.T) {
	type padded struct {
		A uint8
		B uint64
		C string
	}
	clean, dirty := padded{1, 2, "text"}, padded{1, 2, strings.Clone("text")}
	raw(unsafe.Pointer(&dirty), 8)[3] = 0xff
	if hashOf(&clean) != hashOf(&dirty) || !MustShape[padded]().Same(unsafe.Pointer(&clean), unsafe.Pointer(&dirty), 1) {
		t.Error("equal values differ")
	}
}

func TestHashNoticesEveryBitAndEveryLength(t *testing.T) {
	seen := map[Hash]bool{}
	for length := range 100 {
		for bit := -1; bit < 8*length; bit++ {
			data := make([]byte, length)
			if bit >= 0 {
				data[bit/8] = 1 << (bit % 8)
			}
			var h Hash
			if h.bytes(data); seen[h] {
				t.Fatalf("%d bytes with bit %d collide with others", length, bit)
			}
			seen[h] = true
		}
	}
}

// Values hop between cells while the collector runs. A pointer written behind its
// back would be freed, and then overwritten by the garbage made here.
func TestMovesAreSafeFromTheCollector(t *testing.T) {
	const n = 512
	shape := MustShape[tree]()
	from, to := shape.Make(n), shape.Make(n)
	for i := range n {
		*(*tree)(shape.Index(from, i)) = tree{Kids: []tree{{Name: "n" + strconv.Itoa(i)}}}
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		for range 20 {
			runtime.GC()
		}
	}()
	var garbage []tree
	for collecting := true; collecting; from, to = to, from {
		for i := range n {
			shape.Move(shape.Index(to, i), shape.Index(from, i))
			shape.Clear(shape.Index(from, i), 1)
			garbage = []tree{{Name: "garbage", Kids: garbage[:0:0]}}[:1:1]
			garbage[0].Kids = nil
		}
		select {
		case <-done:
			collecting = false
		default:
		}
	}
	for i := range n {
		if name := (*tree)(shape.Index(from, i)).Kids[0].Name; name != "n"+strconv.Itoa(i) {
			t.Fatalf("cell %d holds %q", i, name)
		}
		if left := *(*tree)(shape.Index(to, i)); !reflect.DeepEqual(left, tree{}) {
			t.Fatalf("a forgotten cell holds %v", left)
		}
	}
}

func TestMoveCopiesJustItsOwnBytes(t *testing.T) {
	for size := range 100 {
		shape, _ := ShapeOf(reflect.ArrayOf(size, reflect.TypeFor[byte]()))
		from, to := []byte(strings.Repeat("abcdefg", 20)), make([]byte, 140)
		shape.Move(unsafe.Pointer(&to[8]), unsafe.Pointer(&from[0]))
		if got := strings.Trim(string(to), "\x00"); got != string(from[:size]) {
			t.Errorf("moving %d bytes wrote %q", size, got)
		}
	}
}

func TestCloneBytesCountsWhatACloneOwns(t *testing.T) {
	rows := [][]float64{make([]float64, 10), nil}
	if got, want := MustShape[[]float64]().CloneBytes(unsafe.Pointer(&rows[0]), 2), 2*int(unsafe.Sizeof(rows))+80; got != want {
		t.Errorf("%d bytes, not %d", got, want)
	}
}
