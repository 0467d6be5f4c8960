using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Baddie
{
    /// <summary>A step function, as C can call it. Ahead-of-time compilers need the entry to be one static method.</summary>
    internal abstract unsafe class Controller
    {
        private static readonly NativeStep KeptEntry = Enter;

        // An exception cannot pass through C, so it waits here until the call has returned.
        [ThreadStatic]
        private static ExceptionDispatchInfo? thrown;

        [ThreadStatic]
        private static int depth;

        // It is weak, since a step function often holds whatever owns the simulation.
        private GCHandle self;

        protected Controller() => self = GCHandle.Alloc(this, GCHandleType.WeakTrackResurrection);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void NativeStep(IntPtr user, Body* body, void* memory, Intent* intent);

        public static IntPtr Entry { get; } = Marshal.GetFunctionPointerForDelegate(KeptEntry);

        public static bool HasThrown => thrown != null;

        public static bool IsRunning => depth > 0;

        public IntPtr User => GCHandle.ToIntPtr(self);

        public static void Rethrow()
        {
            var taken = thrown;
            thrown = null;
            taken?.Throw();
        }

        public void Release() => self.Free();

        protected abstract void Step(ref Body body, void* memory, in Intent intent);

        [MonoPInvokeCallback(typeof(NativeStep))]
        private static void Enter(IntPtr user, Body* body, void* memory, Intent* intent)
        {
            depth++;
            try
            {
                if (thrown == null)
                {
                    var moved = *body;
                    ((Controller)GCHandle.FromIntPtr(user).Target).Step(ref moved, memory, *intent);
                    *body = moved;
                }
            }
            catch (Exception exception)
            {
                thrown = ExceptionDispatchInfo.Capture(exception);
            }
            depth--;
        }
    }

    internal sealed unsafe class Controller<TMemory> : Controller where TMemory : unmanaged
    {
        private readonly StepFunction<TMemory> step;

        public Controller(StepFunction<TMemory> step) => this.step = step;

        protected override void Step(ref Body body, void* memory, in Intent intent)
        {
            var changed = *(TMemory*)memory;
            step(ref body, ref changed, intent);
            *(TMemory*)memory = changed;
        }
    }

    internal sealed unsafe class Memoryless : Controller
    {
        private readonly StepFunction step;

        public Memoryless(StepFunction step) => this.step = step;

        protected override void Step(ref Body body, void* memory, in Intent intent) => step(ref body, intent);
    }

    /// <summary>IL2CPP and Mono know this by its name alone.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => DelegateType = type;

        public Type DelegateType { get; }
    }
}
