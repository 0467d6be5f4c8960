using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;

namespace Baddie
{
    /// <summary>Owns a simulation. It is freed once it is disposed or collected, and no call on it is under way.</summary>
    internal sealed class Handle : SafeHandle
    {
        private readonly List<Controller> controllers = new List<Controller>();

        public Handle(uint sim) : base(IntPtr.Zero, ownsHandle: true) => SetHandle(new IntPtr(unchecked((int)sim)));

        public override bool IsInvalid => handle == IntPtr.Zero;

        public uint Id => unchecked((uint)handle.ToInt64());

        public bool IsDisposed { get; private set; }

        public Strings Strings { get; } = new Strings();

        public bool HasControllers => controllers.Count > 0;

        public void Keep(Controller controller) => controllers.Add(controller);

        protected override void Dispose(bool disposing)
        {
            IsDisposed = true;
            base.Dispose(disposing);
        }

        protected override bool ReleaseHandle()
        {
            var status = C.baddie_free(Id);
            controllers.ForEach(controller => controller.Release());
            controllers.Clear();
            return status == Status.Ok;
        }
    }

    /// <summary>
    /// Keeps a simulation, its strings and its step functions alive for one method. That can be several calls of C, so it
    /// keeps other threads out too.
    /// </summary>
    internal readonly unsafe ref struct Lease
    {
        private readonly Handle handle;
        private readonly bool hasTurn;

        public Lease(Handle handle, bool takesTurn)
        {
            // A disposed handle would still be lent while another call holds it.
            if (handle.IsDisposed)
            {
                throw new ObjectDisposedException(nameof(Sim));
            }
            var isHeld = false;
            handle.DangerousAddRef(ref isHeld);
            this.handle = handle;
            // A step function never waits: the other thread could be waiting for it.
            hasTurn = takesTurn && Monitor.TryEnter(handle, Controller.IsRunning ? 0 : Timeout.Infinite);
            if (takesTurn && !hasTurn)
            {
                Dispose();
                throw new BaddieException(Status.Invalid, "the simulation is in the middle of a call; do not call it from inside a step function");
            }
        }

        public static implicit operator uint(Lease lease) => lease.handle.Id;

        public static void ThrowIfRefused(Status status)
        {
            if (status != Status.Ok)
            {
                throw new BaddieException(status, Marshal.PtrToStringUTF8(C.baddie_error()));
            }
        }

        /// <summary>Throws what a step function threw during a call, having gone back to any snapshot, or else the call's refusal.</summary>
        public void Check(Status status, ReadOnlySpan<byte> before = default)
        {
            if (Controller.HasThrown)
            {
                fixed (byte* bytes = before)
                {
                    _ = before.IsEmpty ? Status.Ok : C.baddie_restore(this, bytes, (nuint)before.Length);
                }
                _ = C.baddie_forget_moves(this);
                Controller.Rethrow();
            }
            ThrowIfRefused(status);
        }

        public void Dispose()
        {
            if (hasTurn)
            {
                Monitor.Exit(handle);
            }
            handle.DangerousRelease();
        }
    }
}
