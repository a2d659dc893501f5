//go:build !unix

package terminal

const canSuspend = false

func stopUntilContinued() {}
