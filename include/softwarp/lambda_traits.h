/* nvcc's tests for extended lambdas. To clang a __device__ lambda is one that the host cannot call. It makes no
 * difference between a plain lambda and a __host__ __device__ one, and a generic one cannot be tried. */
#pragma once

constexpr bool __sw_starts_with(const char *__text, const char *__start)
{
    return !*__start || (*__text == *__start && __sw_starts_with(__text + 1, __start + 1));
}
template <class _Type> constexpr bool __sw_is_lambda()
{
    return __sw_starts_with(__PRETTY_FUNCTION__, "bool __sw_is_lambda() [_Type = (lambda at ");
}

/* clang minds the side only where it has overloads to choose from. */
template <class _Lambda> struct __sw_overloaded : _Lambda {
    using _Lambda::operator();
    void operator()(__sw_overloaded *, __sw_overloaded *);
};
template <class _Type> __host__ __device__ _Type &&__sw_some();
#define __SW_CALL_ON_HOST(qualifier)                                           \
    template <class _Lambda, class _Result, class... _Types>                   \
    __host__ auto __sw_call_on_host(_Result (_Lambda::*)(_Types...) qualifier) \
        ->decltype((void)__sw_some<__sw_overloaded<_Lambda>>().operator()(__sw_some<_Types>()...), 'y');
__SW_CALL_ON_HOST()
__SW_CALL_ON_HOST(const)
#undef __SW_CALL_ON_HOST
__host__ int __sw_call_on_host(...);

enum { __sw_no_lambda, __sw_device_lambda, __sw_two_sided_lambda, __sw_generic_lambda };
template <class _Type, bool _IsLambda = __sw_is_lambda<_Type>(), class = void> struct __sw_lambda_kind {
    static constexpr int __value = _IsLambda ? __sw_generic_lambda : __sw_no_lambda;
};
template <class _Type> struct __sw_lambda_kind<_Type, true, decltype((void)&_Type::operator())> {
    static constexpr int __value =
        sizeof(__sw_call_on_host(&_Type::operator())) == 1 ? __sw_two_sided_lambda : __sw_device_lambda;
};

template <class _Type, int _Undecided> struct __sw_lambda_trait {
    static constexpr int __kind = __sw_lambda_kind<__remove_cv(_Type)>::__value;
    static_assert(__kind != _Undecided && __kind != __sw_generic_lambda,
                  "softwarp cannot tell that of this lambda: write true or false here");
};
#define __nv_is_extended_device_lambda_closure_type(...) \
    (__sw_lambda_trait<__VA_ARGS__, __sw_generic_lambda>::__kind == __sw_device_lambda)
#define __nv_is_extended_host_device_lambda_closure_type(...) \
    (__sw_lambda_trait<__VA_ARGS__, __sw_two_sided_lambda>::__kind == __sw_two_sided_lambda)
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) \
    (__sw_lambda_trait<__VA_ARGS__, __sw_device_lambda>::__kind == __sw_device_lambda)
