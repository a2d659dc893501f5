package memory_test

import (
	"flag"
	"testing"
)

// TestMain seeds the property test. Pass -rapid.seed=0 to try new cases.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}
