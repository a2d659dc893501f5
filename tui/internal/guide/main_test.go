package guide_test

import (
	"log"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dlclark/regexp2/v2"
)

// Scripts and highlighting time their regular expressions by one goroutine that the
// whole process shares. Started on a test's fake clock it could outlive that test, so
// a match with a distant deadline starts it here, on the real one.
func TestMain(m *testing.M) {
	if err := matchWithin(24 * time.Hour); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

func matchWithin(timeout time.Duration) error {
	expression := regexp2.MustCompile(`(a+)\1`)
	expression.MatchTimeout = timeout
	_, err := expression.MatchString("aa")
	return err
}

// synctest fails a test that leaves a goroutine behind.
func TestALongLessonLeavesNoClockRunningInAShortOne(t *testing.T) {
	for _, length := range []time.Duration{0, time.Hour, 0} {
		synctest.Test(t, func(t *testing.T) {
			time.Sleep(length)
			if err := matchWithin(time.Second); err != nil {
				t.Error(err)
			}
			time.Sleep(time.Minute)
		})
	}
}
