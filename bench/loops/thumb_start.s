@ The little of libc that trace_driver.c needs, for a Cortex-M program that runs
@ under qemu's Linux emulation.
  .syntax unified
  .thumb

  .macro system_call name, number
  .global \name
  .thumb_func
\name:
  push {r7, lr}
  movs r7, #\number
  svc #0
  pop {r7, pc}
  .endm

  system_call _exit, 1
  system_call read, 3
  system_call write, 4
  system_call lseek, 19

  .global _start
  .thumb_func
_start:
  bl main
  bl _exit
