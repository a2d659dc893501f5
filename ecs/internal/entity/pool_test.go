package entity

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPoolAgreesWithAMap(t *testing.T) {
	var pool Pool
	var living []Entity
	alive := map[Entity]bool{0: false}
	dice := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		if i := dice.IntN(2*len(living) + 1); i < len(living) {
			pool.Release(living[i])
			alive[living[i]] = false
			living = slices.Delete(living, i, i+1)
			continue
		}
		vacancies := slices.Collect(pool.FreeList())
		e, _ := pool.Take()
		if _, seen := alive[e]; seen || len(vacancies) > 0 && e.Index() != vacancies[0].Index() {
			t.Fatalf("took %v, with the vacancies %v", e, vacancies)
		}
		alive[e], living = true, append(living, e)
	}
	for e, want := range alive {
		if got := pool.Find(e) != nil; got != want || want != (e != 0 && pool.Living(int(e.Index())) == e) {
			t.Errorf("%v: alive is %v", e, got)
		}
	}
	if pool.Alive != len(living) {
		t.Errorf("%d alive, not %d", pool.Alive, len(living))
	}
}

func TestAnIndexRetiresBeforeItsIDsOutgrowJavaScript(t *testing.T) {
	pool := Pool{Slots: []Slot{{generation: vacant | (lastGeneration - 1)}}, Free: 1}
	last, _ := pool.Take()
	pool.Release(last)
	if next, _ := pool.Take(); next != New(2, 1) || pool.Find(last) != nil {
		t.Errorf("%v came after %v", next, last)
	}
	if largest := New(MaxCount, lastGeneration); largest != 1<<53-1 {
		t.Errorf("the largest entity is %d", largest)
	}
}
