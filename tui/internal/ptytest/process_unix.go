//go:build unix

package ptytest

import "syscall"

// controlling makes the pseudo-terminal the program's /dev/tty.
func controlling() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true, Setctty: true} }
