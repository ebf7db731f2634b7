/* The platform's threads. C11's are missing from macOS, and hidden from ThreadSanitizer. */
#pragma once

#include <stdbool.h>

#if defined(_WIN32)
#include <windows.h>

typedef HANDLE bw_thread;
typedef SRWLOCK bw_mutex;
typedef CONDITION_VARIABLE bw_condition;

#define BW_THREAD_FUNCTION(name) DWORD WINAPI name(void *argument)
#define bw_thread_start(thread, function, argument)                                                \
    ((*(thread) = CreateThread(NULL, 0, function, argument, 0, NULL)) != NULL)
#define bw_thread_join(thread) (WaitForSingleObject(thread, INFINITE), CloseHandle(thread))
#define bw_mutex_init(mutex) (InitializeSRWLock(mutex), true)
#define bw_mutex_destroy(mutex) ((void)(mutex))
#define bw_mutex_lock(mutex) AcquireSRWLockExclusive(mutex)
#define bw_mutex_unlock(mutex) ReleaseSRWLockExclusive(mutex)
#define bw_condition_init(condition) (InitializeConditionVariable(condition), true)
#define bw_condition_destroy(condition) ((void)(condition))
#define bw_condition_wait(condition, mutex) SleepConditionVariableSRW(condition, mutex, INFINITE, 0)
#define bw_condition_wake_all(condition) WakeAllConditionVariable(condition)

#else
#include <pthread.h>

typedef pthread_t bw_thread;
typedef pthread_mutex_t bw_mutex;
typedef pthread_cond_t bw_condition;

#define BW_THREAD_FUNCTION(name) void *name(void *argument)
#define bw_thread_start(thread, function, argument)                                                \
    (pthread_create(thread, NULL, function, argument) == 0)
#define bw_thread_join(thread) pthread_join(thread, NULL)
#define bw_mutex_init(mutex) (pthread_mutex_init(mutex, NULL) == 0)
#define bw_mutex_destroy(mutex) pthread_mutex_destroy(mutex)
#define bw_mutex_lock(mutex) pthread_mutex_lock(mutex)
#define bw_mutex_unlock(mutex) pthread_mutex_unlock(mutex)
#define bw_condition_init(condition) (pthread_cond_init(condition, NULL) == 0)
#define bw_condition_destroy(condition) pthread_cond_destroy(condition)
#define bw_condition_wait(condition, mutex) pthread_cond_wait(condition, mutex)
#define bw_condition_wake_all(condition) pthread_cond_broadcast(condition)
#endif
