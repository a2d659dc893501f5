package cli

import "testing"

func FuzzSize(f *testing.F) {
	for _, seed := range []string{"100x30", "80 × 24", "0X0", "-1x5", "1001x1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, size string) {
		if width, height, _ := parseSize(size); min(width, height) < 0 || max(width, height) > maxScreenSize {
			t.Errorf("%q gave %d by %d", size, width, height)
		}
	})
}
