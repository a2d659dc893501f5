package panel

import (
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

func TestAPreviewKeepsOnlyTheBeginningOfALongListAtAnyDepth(t *testing.T) {
	nested := func(length int) value.Value {
		list := value.OfList(slices.Repeat([]value.Value{value.OfNumber(1)}, length))
		return value.OfObject([]string{"table"}, []value.Value{value.OfObject([]string{"column"}, []value.Value{list})})
	}
	if small := nested(50); beginning(small) != small {
		t.Error("a small value was copied, so it would count as large")
	}
	large := nested(10_000)
	if shown := beginning(large).String(); len(shown) > 1000 || !strings.HasPrefix(shown, large.String()[:500]) {
		t.Errorf("the preview is %s", shown)
	}
}
