using System;
using System.Buffers;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;
using System.Text;

namespace Baddie
{
    /// <summary>A struct of the header, whose strings are lent.</summary>
    internal interface IRaw<T>
    {
        T Read(Strings strings);
    }

    /// <summary>The strings that one simulation has lent. Each keeps its address, so it is copied only once.</summary>
    internal sealed class Strings
    {
        // Mono boxes an IntPtr to compare it.
        private readonly ConcurrentDictionary<long, string> known = new ConcurrentDictionary<long, string>();

        public string Read(IntPtr text) =>
            known.TryGetValue(text.ToInt64(), out var copy) ? copy : known.GetOrAdd(text.ToInt64(), Marshal.PtrToStringUTF8(text));
    }

    /// <summary>A string as terminated UTF-8, or null, in an array that is borrowed for one call.</summary>
    internal readonly ref struct Utf8
    {
        private readonly byte[]? bytes;

        public Utf8(string? text)
        {
            bytes = null;
            if (text == null)
            {
                return;
            }
            if (text.Contains('\0'))
            {
                throw new ArgumentException("a string holds the character 0, which would cut it short; take that out");
            }
            bytes = ArrayPool<byte>.Shared.Rent(Encoding.UTF8.GetByteCount(text) + 1);
            bytes[Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, 0)] = 0;
        }

        public Utf8(Options? options) : this(options?.ToString())
        {
        }

        public static implicit operator byte[]?(Utf8 text) => text.bytes;

        public void Dispose()
        {
            if (bytes != null)
            {
                ArrayPool<byte>.Shared.Return(bytes);
            }
        }
    }
}
