//go:build !unix

package crash

// RunUnderWatcher does nothing on this system.
func RunUnderWatcher() {}

func watchFromChild() (stop func()) { return func() {} }
