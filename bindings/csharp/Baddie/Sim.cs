using System;
using System.Collections.Generic;

namespace Baddie
{
    /// <summary>
    /// A level with its players and enemies. Methods have the names of the C functions, and throw
    /// <see cref="BaddieException"/>. Any thread may call them. One that gives a list refills any that it is passed.
    /// </summary>
    public sealed unsafe partial class Sim : IDisposable
    {
        private readonly Handle handle;
        private byte[] checkpoint = Array.Empty<byte>();

        private Sim(Opener open, string source, Options? options)
        {
            using var text = new Utf8(source);
            using var keys = new Utf8(options);
            uint sim;
            Lease.ThrowIfRefused(open(C.Abi, text, keys, &sim));
            handle = new Handle(sim);
        }

        private delegate Status Opener(uint abi, byte[]? source, byte[]? options, uint* sim);

        private delegate Status Lister<TRaw>(uint sim, byte[]? about, TRaw* items, nuint capacity, nuint* count)
            where TRaw : unmanaged;

        /// <summary>Opens a simulation of a level drawn as lines of text.</summary>
        public static Sim Parse(string rows, Options? options = null) => new Sim(C.baddie_parse, rows, options);

        /// <summary>Opens a simulation of a text, CSV, Tiled, LDtk or Moving AI file. Show its info's warnings.</summary>
        public static Sim Load(string path, Options? options = null) => new Sim(C.baddie_load, path, options);

        /// <summary>Opens a simulation of a scene file, with its actors. The options give only your units.</summary>
        public static Sim LoadScene(string path, Options? options = null) => new Sim(C.baddie_load_scene, path, options);

        /// <summary>Frees it, once any call that is under way has ended. The garbage collector does this too.</summary>
        public void Dispose() => handle.Dispose();

        private static byte Ascii(char tile) =>
            tile < 128 ? (byte)tile : throw new BaddieException(Status.Invalid, $"'{tile}' is not a tile; use one such as '#' or '.'");

        /// <summary>The result lasts until this thread next lists the same type.</summary>
        private static Span<TRaw> Fetch<TRaw>(Lease sim, Lister<TRaw> list, byte[]? about) where TRaw : unmanaged
        {
            while (true)
            {
                var room = Scratch<TRaw>.Room ??= new TRaw[64];
                nuint count = 0;
                Status status;
                fixed (TRaw* items = room)
                {
                    status = list(sim, about, items, (nuint)room.Length, &count);
                }
                if (status != Status.ShortBuffer)
                {
                    sim.Check(status);
                    return room.AsSpan(0, (int)count);
                }
                Scratch<TRaw>.Room = new TRaw[checked((int)count + ((int)count / 2))];
            }
        }

        private Lease Borrow() => new Lease(handle, takesTurn: true);

        /// <summary>What to go back to if a step function throws. It is empty if there is none.</summary>
        private ReadOnlySpan<byte> Checkpoint()
        {
            var length = handle.HasControllers ? Snapshot(ref checkpoint) : 0;
            return checkpoint.AsSpan(0, length);
        }

        private List<T> Fill<TRaw, T>(List<T>? into, Lister<TRaw> list, string? about = null) where TRaw : unmanaged, IRaw<T>
        {
            using var sim = Borrow();
            using var text = new Utf8(about);
            var items = Fetch(sim, list, text);
            into ??= new List<T>(items.Length);
            into.Clear();
            foreach (ref var item in items)
            {
                into.Add(item.Read(handle.Strings));
            }
            return into;
        }

        private byte[] Bytes(Lister<byte> list, string? about = null)
        {
            using var sim = Borrow();
            using var text = new Utf8(about);
            return Fetch(sim, list, text).ToArray();
        }

        private static class Scratch<TRaw>
        {
            [ThreadStatic]
            public static TRaw[]? Room;
        }
    }
}
